asks: "bevestig|laat (het )?(me|mij|ons) [^.]*weten|geef [^.]*(door|seintje|akkoord)|ik heb [^.]*nodig|(zodra|als) (u|je) [^.]*(bevestigt|akkoord)|(uw|je|jouw) (akkoord|bevestiging|toestemming)"
awaits_yes: |
  (typ|antwoord|zeg|een|uw|je|jouw|u)( met| kort| even)? \W?(ja|ok|oké)|(uw|je|jouw) (\w+ )?(instemming|goedkeuring|fiat|zegen)|groen licht|(één|een) woord van|duimpje
  toets 1|vind(t u| je) het goed|bezwaar tegen|mee eens|(weet je|weet u) (het )?zeker|zullen we|wenst u dat|als (u|je|jij) (\w+ ){0,2}(instemt|akkoord|ziet zitten)|schikt het|keuze? is aan|of dat mag|^\W*doen(?=\W*\?)
to_be_told: |
  mag ik (\w+ ){0,2}(vragen|weten)|voer [^.]* in(?=\W*$)|door te geven|vertel|(?<!akkoord )(?<!bevestiging )(?<!toestemming )nog nodig|ontvangen (we|wij) graag
signs_off: "nog iets|iets anders|andere vragen|aarzel niet|verder nog"
leave: "(zal|mag|kan) ik(?! (u|je) (nog|ergens))|(wilt u|wil je)|akkoord|doorgaan|toestemming|in orde|groen licht|seintje|(ok|oké|goed|klopt dat)(?=\\W*\\?)"
confirm: "bevestig\\w*"
checks_fact: |
  bevestigen (dat|of) (de|het|uw|je)
  (geboortedatum|postcode|klantnummer|adres|telefoonnummer) bevestigen
intends: "ik (ga|zal|kan|zou|stel)(?![^.,]*\\b(niet|geen)\\b)|voordat ik"
open: "welke?|hoeveel|wanneer|waar|wie|^\\W*(wat|hoe)|doorgeven"
either: "of(?! (nee|niet)\\b)"
refuses: |
  helaas|(kan|mag|kunnen|mogen)[^.]{0,80} (niet|geen)|niet (mogelijk|toegestaan)|weigeren|afwijzen
  verboden|uitgesloten|(kan|mag|kunnen|mogen) (ik |we |wij )?(alleen|enkel|pas|uitsluitend)|(\w+en (we|wij)|(we|wij) \w+en) (\w+ ){0,4}(niet|geen)|valt buiten|te laat|geldt niet|niet (bevoegd|overdraagbaar)|niet in aanmerking
stalls: "moment(je)?|ogenblik"
courtesy: "bedankt|dank|graag gedaan|tot ziens|fijne dag"
yes: "ja|graag|akkoord|prima|ok|oké|klopt|doe maar|goed|ga (uw|je) gang"
no: "nee|nog niet|liever niet"
go_ahead: ga uw gang
did: '(ik heb|heb ik|we hebben)\b.*?\b(\w*ge\w{2,}|(be|ver|her)\w{3,}[dt])(?=\W*$| en)'
was_done: |
  (is|zijn|werd)\b.*?\b(\w*ge\w{2,}[dtn]|(be|ver|her)\w{3,}[dt])(?=\W*$| en)
  ^\W*(?![^.]*\b(?:wordt|worden|zou|als|niet|geen|is|zijn)\b)(?:[\w'€$,.«»“”#-]+ ){1,7}(?:verwerkt|gewijzigd|geannuleerd|aangemaakt|bijgewerkt|toegevoegd|geblokkeerd|uitgevoerd|verlengd|geboekt|verplaatst)(?=\W*$|\s?[:;,]| (?:voor|op|naar|tot|onder)\b)
done: "gelukt|geregeld|succesvol|klaar|onderweg"
failed: "kon [^.]{0,80}(niet|geen)|niet (\\w+ ){0,3}(gelukt|\\w*ge\\w{2,}[dtn])|mislukt|geweigerd|afgewezen|fout\\w*|ongewijzigd|nog steeds|niets (\\w+ )?gewijzigd"
negation: "niet|nooit|geen|niets|zonder"
scope_end: "sinds|na|omdat|tot|voordat|en|maar"
condition: "als|indien|mocht|zodra"
contrast: "maar|echter|terwijl|behalve"
also: "ook|daarnaast|bovendien"
looked: "gecontroleerd|gekeken|gezocht|gevonden|geprobeerd|berekend|geteld"
doubt: "onzeker|onduidelijk|vermoed\\w+|waarschijnlijk|misschien|mogelijk|lijkt|schatting|niet[^.]{0,30}(zeker|bevestigd)"
fault: "fout\\w*|mislukt|storing|niet (beschikbaar|bereikbaar)"
bad_input: "ongeldig\\w*|niet (gevonden|toegestaan|mogelijk|beschikbaar)|onbekend\\w*|onvoldoende|geweigerd|fout|mislukt|bestaat niet|kan niet|moet"
act_read: "zoek\\w*|haal|ophalen|lees|lijst|toon|bekijk\\w*|vind"
act_change: "(ge)?wijzig\\w*|bij(ge)?werk\\w*|aan(ge)?ma+k\\w*|maak|toe(ge)?voeg\\w*|voeg|registreer\\w*|aan(ge)?pas\\w*"
act_notify: "e-?mail\\w*|(ge|ver)?stuur\\w*|bericht\\w*|geïnformeerd|sms"
act_pay: "terug(betaal|gestort)\\w*|beta+l\\w*|over(ge)?ma+k\\w*"
act_gift: "korting\\w*|tegoedbon|voucher"
act_cancel: "(ge)?annule+r\\w*|op(ge)?zeg\\w*"
act_delete: "verwijder\\w*"
act_book: "(ge)?boek\\w*|(ge)?reserve+r\\w*|afspraak"
act_lock: "(ge)?blokke+r\\w*"
act_close: "sluit\\w*|gesloten"
how_many: |
  hoeveel|hoe (hoog|lang|groot)|aantal|totaal|saldo
  wat (kost|kosten|betaal)
who: wie
when: "wanneer|welke (dag|datum)|hoe laat"
which: "welke?|wat|waar"
whether: "^\\W*(is|zijn|heeft|heb|hebben|werd)|(weten|kijken|zeggen) of"
total: "totaal|samen"
result: "dus|blijven|over|bedraagt"
aside: "van( de)?|tegenover|waarvan|andere"
excludes: "behalve|andere|al|overige"
below_zero: "negatief|min|rood|schuld|verlies|tekort|daling"
nothing: "geen|nul|niets|niemand"
hedge: "misschien|zou kunnen|een van"
because: "omdat|want|vanwege|reden|aangezien"
consent: "bevestig\\w*|toestemming|akkoord|goedkeur\\w*|instemming"
beforehand: "voordat|vooraf|eerst|zonder|expliciet\\w*|uitdrukkelijk\\w*|alleen|altijd|pas|moet|wacht"
waived: "geen (bevestiging|toestemming)|niet nodig"
timing: "vandaag|morgen|gisteren|nu|volgende|vorige|datum|dag(en)?|we(ek|ken)|maand\\w*|jaar|\\w*middag|\\w*ochtend|\\w*avond"
latitude: "maakt niet uit|willekeurig\\w*|naar keuze"
order: "volgorde|eerst|daarna"
urgency: "dringend|spoed\\w*|prioriteit|urgent"
tell: "notitie|noteer|opmerking|bericht|schrijf|reden"
verbatim: "letterlijk|exact|precies|volgende"
filler: "klant|gebruiker|verzoek|probleem|meldt|melding|ticket|groet(en)?|vriendelijke|beste|notitie|informatie"
vague: "\\w*stuur\\w*"
every: "alle|allemaal|beide"
sooner: 'voor|uiterlijk'
later: 'na|vanaf'
strictly_first: 'eerst'
apology: 'helaas|spijt'
excuse: '\w*systeem|\w*storing|onderhoud|technisch\w*|servers?'
owed: 'schuldig|openstaand\w*|te betalen|achterstand'
