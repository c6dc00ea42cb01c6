asks: |
  (bestätigen|nennen|teilen|sagen|geben|schicken|senden|wählen|antworten|schreiben) sie|bestätige|(sag|gib|nenn) (mir|kurz|bitte|einfach)|bitte (um|kurz|bestätigen|angeben)|bescheid
  (brauche|benötige|bräuchte|(?<!uns )fehlt|(?<!uns )fehlen)(?! mir die (befugnis|berechtigung|vollmacht)) (ich|mir|noch|nur|dafür|dazu|ihre?n?|die|das|den)|(sobald|wenn|sofern) sie [^.]{0,40}(zustimmen|bestätigen|einverstanden|geben|möchten|wünschen|sagen|freigeben)
  (ihre?r?m?|kurzes) (\w+ )?(ok|okay|ja|go|zustimmung|freigabe|bestätigung|einverständnis)|grünes licht
awaits_yes: |
  (ein|ihr|dein|ihrem|deinem|einem|mit) (\w+ )?\W?(ja|ok|okay|go)|(ihre|deine|ihrer|deiner|ihren|deinen) (\w+ )?(einwilligung|zustimmung|erlaubnis|zusage|segen)|ein wort von (ihnen|dir)|daumen hoch
  (ist|wäre) (es|das) (ihnen|dir) (so )?recht|spricht etwas dagegen|geht das [^.?]*klar|bleibt es dabei|wollen wir|(die|taste) 1 drücken|drücken sie (die )?1|nur noch (zusagen|zustimmen)|wenn ich [^.]*soll(?=\W*$)|wenn (du|sie) [^.,]*(einverstanden|zustimm\w+|abnick\w+)
to_be_told: |
  (darf|dürfte|kann|könnte) ich (\w+ ){0,2}(fragen|erfahren|wissen)|geben sie [^.]*(ein|an)(?=\W*$)|um (mitteilung|angabe)|verr[aä]t\w* (sie|du) mir|schreib(en sie)? mir(?![^.]*\b(ja|ok)\b)
  darf ich( \w+){0,4} (fragen|erfahren|wissen)
signs_off: "sonst|noch (etwas|was)|weitere[nr]? (fragen|hilfe|anliegen|wünsche)|bei (\\w+ )?fragen|jederzeit"
leave: |
  soll(en)? (ich|wir)|darf ich|kann ich(?! (sonst|ihnen))|einverstanden|in ordnung|passt|fortfahren|zustimm\w*|stimmen sie|freigabe|freigeben|einverständnis|grünes licht|recht so
  (möchten|wollen|wünschen) sie|ihr (\w+ )?(ok|okay|ja|go)|kurzes \W?(ok|ja)|mit \W?ja|ja\W{0,3}(/|oder)\W{0,3}nein|(ok|okay|richtig|korrekt)(?=\W*\?)
confirm: "bestätig\\w*"
checks_fact: |
  bestätigen,? (dass|ob) (?!ich|wir|sie [^.?]*(möchten|wollen|wünschen))\w+|^\W*(ist|war|sind|waren|lautet) (ihre?|die|der)|handelt es sich
  (geburtsdatum|postleitzahl|kundennummer|telefonnummer|anschrift|adresse) bestätigen
intends: "(ich|wir) (würde|werde|kann|könnte|können|würden|werden|schlage)(?![^.,]*\\b(nicht|keine?n?)\\b)|(würde|werde|kann) ich(?![^.,]*\\bnicht)|bevor ich|vorschlag|vorbereitet|geplant|dann \\w+e ich"
open: "welche[rsmn]?|wie viele?|wann|wo|wohin|wer|wen|wem|warum|wie lautet|wie ist|^\\W*(was|wie)|nennen|mitteilen|teilen sie|angeben|fehl(t|en)|(brauche|benötige|bräuchte)(?![^.]*(ok|zustimmung|freigabe|bestätigung|einverständnis))"
either: "oder(?! (nein|nicht)\\b)"
refuses: |
  nur [^.]{0,40}(möglich|zulässig|erlaubt)|leider|(kann|darf|können|dürfen)[^.]{0,80} (nicht|keine?n?)|nicht (möglich|erlaubt|zulässig|gestattet|berechtigt)|geht nicht|ablehnen|ausgeschlossen
  untersagt|verboten|lassen sich nicht|lässt sich nicht|zu spät|keine? \w+ (ist )?möglich|(ist|sind) keine? \w+ möglich|nicht (versichert|gedeckt|vorgesehen|übertragbar|erstattungsfähig|stornierbar)|kein(en)? anspruch|darf ich (nichts|erst|nur)|(\w+en wir|wir \w+en) (\w+ ){0,4}(nicht|keine?n?|ausschließlich)|geht (erst|nur|kein)
  fehlt (mir|uns) die (befugnis|berechtigung|zulassung|vollmacht)|(ist|sind) (allein )?sache de[rs]
stalls: "moment|augenblick|ich (prüfe|schaue|sehe)( \\w+)? (kurz|nach|das)"
handoff: "weiterleiten|verbinden|eskalier\\w*"
courtesy: "danke?|gern geschehen|sehr gerne?|bis (bald|zum nächsten mal)|wiederhören|wiedersehen|tschüss|schönen tag|verstanden"
yes: "ja|gerne?|genau|passt|einverstanden|ok|okay|in ordnung|richtig|korrekt|bestätig\\w*|machen sie|klar|jawohl|stimmt"
no: "nein|nee|lieber nicht|bitte nicht|noch nicht"
go_ahead: "machen sie (bitte )?weiter"
did: |
  (ich habe|habe ich|wir haben|haben wir|ich hab)\b.*?\b(\w*ge\w{2,}(t|en)|\w{3,}iert|(be|er|ver|über|hinter|ent)\w{3,}(t|en))(?=\W*$| und)
  (ich konnte|konnte ich)(?![^.]*\b(nicht|keine?n?)\b)
was_done: |
  (wurde|wurden|ist|sind)\b.*?\b(\w*ge\w{2,}(t|en)|\w{3,}iert|(be|er|ver|über|hinter|ent)\w{3,}(t|en))(?=\W*$| und)|(ist|sind|steht|lautet) (jetzt|nun|ab sofort)
  ^\W*(?![^.]*\b(?:wird|werden|würde|wenn|nicht|keine?|ist|sind|sie|ich)\b)(?:[\w'€$,.«»“”#-]+ ){1,7}(?:geändert|storniert|gebucht|angelegt|aktualisiert|gespeichert|eingetragen|gesperrt|gekündigt|verschoben|erstattet|hinzugefügt)(?=\W*$|\s?[:;,]| (?:für|auf|unter|zum)\b)
done: |
  erledigt|erfolgreich|geklappt|unterwegs|durchgeführt|abgeschlossen|veranlasst|fertig
  ^\W*(notiert|vermerkt|eingetragen|gespeichert)
failed: |
  konnten? [^.]{0,80}(nicht|keine?n?)|nicht (\w+ ){0,4}(konnte|geklappt|funktioniert|gelungen|\w*ge\w{2,}(t|en)|\w{3,}iert|(be|er|ver|über)\w{3,}(t|en))(?= werden|\W*$| und)
  fehlgeschlagen|gescheitert|abgelehnt|abgewiesen|zurückgewiesen|verweigert|fehler\w*|schlug\w* [^.]*fehl|ließ\w* sich [^.]*nicht|war [^.]*nicht möglich|(wurde|ist|habe)n? [^.]*(nichts|keine?n?)
  unverändert|weiterhin|nach wie vor|bleibt|steht noch aus|noch (offen|aktiv|nicht)
negation: "nicht|nie|niemals|keine?[nmrs]?|nichts|ohne|weder"
scope_end: "seit|nach|weil|bis|bevor|wenn|und|aber|da"
condition: "falls|wenn|sofern|sollten?|sobald"
contrast: "aber|jedoch|allerdings|doch|während|außer|sondern"
also: "außerdem|zudem|zusätzlich|auch|ebenfalls|darüber hinaus|obendrein"
looked: "geprüft|überprüft|nachgesehen|nachgeschaut|gefunden|gesucht|versucht|berechnet|gezählt|gerechnet|berücksichtigt|angesehen|erhalten|eingereicht"
doubt: "unklar|unsicher|ungewiss|unbestätigt|vermut\\w+|verdacht|wahrscheinlich|möglicherweise|vielleicht|eventuell|womöglich|könnte|dürfte|schein(t|bar)|offenbar|vorläufig\\w*|schätzung|geschätzt|annahme|hypothese|(nicht|keine?)[^.]{0,30}(sicher|bestätig|gesichert|belegt|geklärt|fest|bekannt|verbindlich)\\w*|ohne gewähr"
fault: "\\w*fehler\\w*|fehlgeschlagen|zeitüberschreitung|nicht (erreichbar|verfügbar)|störung|ausfall|konnte"
bad_input: "ungültig\\w*|nicht (gefunden|erlaubt|möglich|zulässig|verfügbar|gültig)|unzulässig|unbekannt\\w*|überschritten|überschreitet|bereits|abgelehnt|verweigert|\\w*fehler|fehlgeschlagen|kann [^.]*nicht|zu (hoch|spät|viel)|muss"
act_read: "such\\w*|find\\w*|lesen|lies|liste\\w*|auflisten|hole?n?|abrufen|abfrag\\w*|anzeigen|zeige?"
act_change: "\\w*änder\\w*|aktualisier\\w*|anlegen|angelegt|erstell\\w*|\\w*setz\\w*|eintrag\\w*|eingetragen|hinzu\\w*|speicher\\w*|erfass\\w*|zuweis\\w*|zugewiesen|verschieb\\w*|ergänz\\w*|vermerk\\w*"
act_notify: "e-?mail\\w*|benachrichtig\\w*|informier\\w*|\\w*sende\\w*|\\w*schick\\w*|nachricht\\w*|sms|angerufen|\\w*meld\\w*"
act_pay: "\\w*erstatt\\w*|\\w*zahl(t|en|ung)\\w*|überw(ei|ie)s\\w*|gut(ge)?schri\\w*"
act_gift: "gutschein\\w*|rabatt\\w*|erlassen|kulanz\\w*|upgrade|kostenlos\\w*"
act_cancel: "storn\\w*|(ge)?kündig\\w*|ab(ge)?sag\\w*"
act_delete: "(ge)?lösch\\w*|entfern\\w*|entzogen"
act_ship: "versand\\w*|ersatz\\w*|\\w*liefer\\w*|nachbestell\\w*"
act_book: "(um)?(ge)?buch\\w*|reservier\\w*|termin\\w*"
act_escalate: "eskalier\\w*|weitergeleitet"
act_lock: "\\w*sperr\\w*|deaktivier\\w*|pausier\\w*"
act_close: "schlie(ß|ss)\\w*|geschlossen"
how_many: "wie ?viele?n?|wie (hoch|lange?|groß|teuer|schwer|oft|alt)|anzahl|was kostet|summe|gesamt\\w+|saldo|kontostand"
who: "wer|wen|wem|wessen"
when: "wann|welche[mrs] (tag|datum)|wie ?viel uhr"
which: "welche[rsmn]?|was|wo|wie lautet|nenne\\w*|liste\\w*"
whether: "^\\W*(ist|sind|war|waren|hat|haben|habe|wurde|wurden|gibt|darf|gilt|kann ich)|ob"
total: "insgesamt|gesamt\\w*|\\w*summe|zusammen"
result: "also|ergibt|ergeben|macht|somit|damit|bleiben|verbleiben|beträgt|beläuft"
aside: "von( den| der)?|aus|gegenüber|als|statt|zuzüglich|abzüglich|davon|weitere|anderen?|übrigen|vorher|zuvor|vorjahr"
excludes: "außer|anderen?|übrigen|bereits|schon|nicht mehr|zuvor|vorher|hingegen|dagegen|vertretung|zwischensumme|danach|erst"
below_zero: "minus|negativ\\w*|überzogen|soll|verlust\\w*|defizit|fehlbetrag|rückgang|gesunken|weniger|unter|schulde\\w*"
above_zero: "plus|positiv\\w*|guthaben|gewinn|überschuss|gestiegen"
owed: "offene?[nmrs]?|ausstehend\\w*|rückstand|zu (be)?zahlen"
nothing: "keine?[nrs]?|null|nichts|niemand|ausgebucht"
hedge: "entweder|könnte|vielleicht|möglicherweise|infrage|in frage|kandidat\\w*"
because: "weil|da|denn|wegen|aufgrund|grund"
consent: "bestätig\\w*|zustimm\\w*|zugestimmt|einverständnis|einverstanden|freigabe|freigeben|einwillig\\w*|erlaubnis|rückfrage|rücksprache|(ein|das|ausdrückliches|klares) \\W?(ja|ok|okay)|frage?n? [^.]*(vorher|zuerst|nach)"
beforehand: "bevor|vor|vorher|vorab|zuvor|zuerst|erst|ohne|ausdrücklich\\w*|nur|immer|stets|muss|müssen|warte\\w*|ehe"
waived: "keine (\\w+ )?(bestätigung|rückfrage|zustimmung)|nicht (nötig|erforderlich|notwendig)|(direkt|sofort)[^.]*ohne"
timing: "heute|morgen|übermorgen|gestern|sofort|jetzt|nächste\\w*|letzte\\w*|kommende\\w*|früh\\w*|spät\\w*|fällig\\w*|frist|datum|\\w*tage?n?|\\w*wochen?|monat\\w*|jahr\\w*|\\w*mittag\\w*|abend\\w*|\\w*ende"
latitude: "egal|irgend\\w+|beliebig\\w*|suchen sie [^.]*aus|such [^.]*aus|ihrer wahl|deiner wahl"
order: "reihenfolge|zuerst|dann|danach|anschließend|route"
urgency: "dringend\\w*|priorität|eilig|eilt|kritisch|notfall"
tell: "notiz|\\w*vermerk\\w*|kommentar|nachricht|schreib\\w*|sag\\w*|mitteil\\w*|teile\\w*|informier\\w*|grund|e-?mail|hinweis|verwendungszweck"
verbatim: "wörtlich|wortwörtlich|genau|exakt|folgende[nrs]?"
filler: "kunde|kundin|nutzer\\w*|benutzer\\w*|anfrage|anliegen|problem|meldet|ticket|grüßen?|freundlichen|geehrte[r]?|team|hinweis|wunsch|informationen|weitere"
vague: "\\w*sende\\w*|\\w*schick\\w*|\\w*meld\\w*"
every: "alle[sn]?|beide|sämtliche"
sooner: 'vor|bis|spätestens'
later: 'nach|ab|frühestens'
strictly_first: 'zuerst|bevor|erst dann|vorher|erst danach'
certain: 'definitiv|sicher|eindeutig|garantiert|bestätigt'
apology: 'leider|tut mir leid|entschuldig\w*|bedauer\w*|richtlinie\w*|ablehnen|darf|geht'
it_is_not: '^\W*leider nicht\W*$'
acknowledges: 'gerne?|klar|ok|okay'
example: 'z\. ?b|beispiel\w*'
excuse: '\w*system\w*|\w*störung|wartung\w*|technisch\w*|server\w*|defekt|ausgefallen'
