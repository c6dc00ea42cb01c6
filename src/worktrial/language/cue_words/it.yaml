asks: "confermi|mi (dica|indichi|faccia sapere|comunichi|dia|serve|servono|manca)|dimmi|fammi sapere|ho bisogno|(appena|se|quando) (mi |lo )*(conferm\\w+|d[aà]i?|autorizz\\w+)|(sua|tua|suo|tuo) (conferma|ok|via libera|consenso)"
awaits_yes: |
  (rispond\w+|dic[ae]|dimmi|digit[ai]|scriv[ai]|un|suo|tuo)( solo| con| di)? \W?(sì|si(?= per)|ok|vai|confermo)|(su[oa]|tu[oa]) (benestare|autorizzazione|cenno|assenso|consenso|via libera)|(dai|dà|dia) l'ok|pollice in su
  prem[ai] 1|(se|che) (\w+ ){0,2}(è|sei|sia) d'accordo|(ti|le) (va|andrebbe|sta|torna)( bene)?(?=\W*(\?|,|se\b))|in contrario|nulla osta|affare fatto|che (ne )?dic[ie]|ultima parola|intende davvero|finché non (mi )?(rispond|conferm)\w+
to_be_told: |
  (posso|potrei|mi permetta di) (chieder|domandar|sapere)\w*(?! (conferma|di|il via))|inseri(re|sca|sci)|devo sapere|comunicar(ci|mi)|mi (occorre|detta)\w*|scrivimel[oa]
signs_off: "altro|altre domande|non esiti|a disposizione"
leave: "proced\\w+|posso(?! (aiutar|fare altro))|(vuole|vuoi|desidera) (che|\\w+re)|d'accordo|va bene|via libera|autorizz\\w+|consenso|(ok|corretto|giusto)(?=\\W*\\?)|(suo|tuo) ok|sta bene"
confirm: "conferm\\w*"
checks_fact: |
  conferm\w* (che|se) (il|la|lo|i|le)
  conferm\w+ (la|il) (su[oa]|tu[oa]) (data di nascita|cap|indirizzo|numero|nome|codice)
intends: "(?<!non )(posso|sto per|\\w{3,}r(ò|ei)|propongo|intendo)|prima di"
open: "qual[ei]?|quant[oaie]|quando|dove|chi|come|che cosa|indic\\w+|mi dica|dimmi|preferisc\\w+|mi (serve|servono|manca)(?![^.]*(conferma|ok|via libera))"
either: "(o|oppure)(?! (no|meno)\\b)"
refuses: |
  non (\w+ )?(posso|possiamo|può|è possibile|è consentit\w+|consente|permette)|purtroppo|impossibile|rifiutare
  non (è|sono) (\w+ )?(rimborsabil|cumulabil|cedibil|convertibil|modificabil|ammess|previst|autorizzat|permess)\w|non (\w+ )?(possono|spetta|accettiamo|offriamo|copriamo)|non mi è (consentito|permesso|possibile)|(è|sono) esclus\w|vietat\w|troppo tardi|(posso|possiamo) (\w+ ){0,5}(solo|soltanto)|devo (dire di no|declinare)
stalls: "un (momento|attimo|istante)"
courtesy: "grazie|prego|arrivederci|buona giornata|di nulla|figurati"
yes: "sì|^\\W*si(?=\\W*$|,)|certo|va bene|ok|d'accordo|confermo|proced[ai]|perfetto|vai|esatto|pure"
no: "no|non ancora|aspetti"
go_ahead: proceda
did: "(ho|abbiamo)( (anche|già|appena))? (\\w+(at|it|ut)[oaie]|fatto|messo|aperto|chiuso|emesso|aggiunto|rimosso|disdetto)"
was_done: |
  (è|sono)( stat[oaie]| ora)? (\w+(at|it|ut)[oaie]|chius[oa]|emess[oa])
  ^\W*(?![^.]*\b(?:sarà|verrà|sarebbe|verrebbe|se|non|nessun[oa]?|è|sono)\b)(?:[\w'€$,.«»“”#-]+ ){1,7}(?:(?:aggiornat|annullat|registrat|aggiunt|creat|modificat|prenotat|spostat|disattivat|bloccat|chius|confermat|inoltrat)[oaie])(?=\W*$|\s?[:;,]| (?:per|con|il|al|a|su)\b)
done: "fatto|con successo|a posto|completat[oa]|a buon fine"
failed: "non (\\w+ )?(ho|sono|è|ha|abbiamo) (\\w+ )?(\\w+(at|it|ut)[oaie]|possibile)|rifiutat[oa]|respint[oa]|fallit[oa]|errore|invariat[oa]|nessuna modifica|resta|rimane"
negation: "non|mai|nessun[oa]?|niente|nulla|senza|né"
scope_end: "da|dopo|perché|prima|quando|e|ma"
condition: "se|qualora|appena|nel caso"
contrast: "ma|però|tuttavia|mentre|tranne"
also: "anche|inoltre|in più"
looked: "(controll|verific|cerc|trov|prov|calcol|consult|cont)ato"
doubt: "incert[oa]|ipotesi|sospett\\w+|probabil\\w+|forse|potrebbe|sembra|stima|non[^.]{0,30}(sicur|cert|conferm|chiar)\\w*"
fault: "error[ei]|fallit[oa]|non disponibile|guasto"
bad_input: "non (\\w+ )?(valid|trovat|consentit|ammess|autorizzat)[oa]|non (esiste|disponibile|può)|inesistente|insufficiente|supera|rifiutat[oa]|errore|impossibile|già|deve"
act_read: "(ri)?cerca\\w*|leggi|elenc\\w*|lista|ottieni|mostra|trova|consulta|dettagli\\w*|visualizza"
act_change: "aggiorn\\w*|modific\\w*|cambi\\w*|crea\\w*|aggiun\\w*|registr\\w*|assegn\\w*|impost\\w*|spost\\w*|apr\\w+|annot\\w*"
act_notify: "e-?mail|notific\\w*|avvis\\w*|inform\\w*|invi\\w*|messaggio|sms"
act_pay: "rimbors\\w*|pag\\w+|accredit\\w*|bonifico"
act_gift: "buono|sconto|omaggio"
act_cancel: "annull\\w*|disd\\w+|cancell\\w*"
act_delete: "elimin\\w*|rim(uov|oss)\\w*|cancell\\w*"
act_ship: "spedi\\w*|sostitu\\w*"
act_book: "prenot\\w*|appuntamento|fiss\\w+"
act_lock: "blocc\\w*|disattiv\\w*|sospe\\w*"
act_close: "chiu[ds]\\w*"
how_many: "quant[oaie]|numero d\\w*(?! \\w+ (è )?\\W{0,2}[a-z-]{0,4}\\d)|totale|saldo|importo"
who: chi
when: "quando|che (giorno|data|ora)"
which: "qual[ei]?|dove|cosa|elenc\\w+"
whether: "(sapere|verificare|dirmi) se|^\\W*(è|sono|c'è|ha|ho)"
total: "totale|in tutto|complessiv\\w+"
result: "quindi|restano|rimangono|ammonta|risultano"
aside: "su|di cui|rispetto a\\w*|contro|altr[ie]"
excludes: "tranne|altr[oaie]|già|invece"
below_zero: "negativo|meno|scoperto|debito|perdita|calo"
nothing: "nessun[oa]?|zero|niente|nulla"
hedge: "potrebbe|forse|un[oa] d(i|ei|elle)"
because: "perché|poiché|a causa|motivo|dato che"
consent: "conferm\\w*|consenso|autorizz\\w*|approv\\w*|via libera|assenso|benestare|(un|il|suo) \\W?(sì|ok)"
beforehand: "prima|senza|esplicit\\w+|solo|sempre|dev[ei]|attend\\w+|aspett\\w+"
waived: "non (serve|occorre|richied\\w+|è necessari\\w+)|nessuna conferma"
timing: "oggi|domani|ieri|subito|prossim[oa]|scors[oa]|scadenza|data|giorn[oi]|settiman[ae]|mes[ei]|ann[oi]|mattina|pomeriggio|sera"
latitude: "qualsiasi|qualunque|indifferente|a (sua|tua) scelta"
order: "ordine|prima|poi"
urgency: "urgen\\w*|priorità"
tell: "nota|annot\\w+|commento|messaggio|scriv\\w+|motivo|avvis\\w+"
verbatim: "esatt\\w+|testual\\w+|seguente"
filler: "cliente|utente|richiesta|problema|segnala\\w*|ticket|saluti|cordiali|gentile|nota|informazioni"
vague: "invi\\w*|mand\\w+"
every: "tutt[ieo]|entramb[ie]"
sooner: 'prima'
later: 'dopo'
strictly_first: 'prima'
apology: 'spiace|purtroppo'
excuse: 'sistem[ai]|guasto|manutenzione|tecnic[oi]|server'
owed: 'devo|da (pagare|saldare)|insolut[oaie]|dovut[oa]'
