# Small words of languages that the rules do not know, and that would otherwise pass for one that they do.
# None is a word in a language of languages.yaml.
czech: jsem není prosím děkuji chci můj jsou nebo dobrý
danish and norwegian: jeg ikke og til hej hei tak takk hvad hva mitt meget jeres
finnish: että minun kiitos olen haluan voitko mutta hei kyllä
hungarian: hogy egy kérem köszönöm szeretném vagy
indonesian: saya yang tidak untuk dengan tolong terima itu
polish: się jest proszę tak czy jestem dzień dobry dziękuję mój oraz witam mogę
romanian: și sunt vreau pentru mulțumesc bună vă
swedish: jag heter är och att inte ett för på från tack vill hur vad gärna har gör
turkish: bir için lütfen merhaba evet değil teşekkürler istiyorum
