asks: |
  (confírme|indíque|díga|envíe|facilíte|avíse|confírma|indíca|avísa|páse|pása|dé|dá|da|de|di)(me|nos)(lo|la)?|confirme|(?<![a-z] )indique|(favor|y) indique|responda|elija
  (necesito|necesitaría|necesitamos|me falta|me faltan|solo falta)|(cuando|si|en cuanto|una vez que|tan pronto como) (usted )?(me |lo |la )*(confirm\w+|autori[cz]\w+|dé|da|des|diga\w*|indique\w*|est[aá]s? de acuerdo|parece)
  (su|tu) (visto bueno|confirmación|autorización|aprobación|ok)
awaits_yes: |
  (d[ií]\w*me|dices?|diga|responda|responde|conteste|escriba|escribe)( que| con| un)? \W?(sí|ok|vale)|(un|su|tu) \W?(sí|ok)|(su|tu) (consentimiento|conformidad|permiso|visto bueno)|luz verde|(des|dé|da|das) el \W?(ok|sí)
  (pulse|pulsa|marque|presione) (el )?1|(tiene|tienes|hay) (algún )?inconveniente|(si|¿) ?(le|te) (parece|va|viene) bien|cómo lo ves?|sigue en pie|falta que (\w+ )?(apruebes?|confirmes?|autorices?)|última palabra|si (usted )?(quiere|quieres|querés) que
to_be_told: |
  (puedo|podría|me permite) (preguntar|saber)\w*|introdu[zc]\w+|cuént[ae]me|sírvase indicar|me (da|das|regala|dice|dices|pasa|pasas) (su|tu|el|la)(?! (visto|conformidad|permiso|confirmación|autorización|ok|sí))
signs_off: "algo más|otra (cosa|duda|consulta|pregunta)|no dude|cualquier (duda|cosa|consulta)"
leave: |
  conformidad
  proced\w+|contin[uú]\w+|sigo|adelante|autori[cz]\w+|visto bueno|de acuerdo|(le|te) parece|aprob\w+|aprueba|luz verde|permiso|conforme
  (desea|quiere|quieres|deseas|gustaría)( usted)? (que|\w+r\w{0,4})|¿ ?(puedo|(se |te )?(lo|la|los|las|le) \w+o)|sí\W{0,3}(/|o)\W{0,3}no|(vale|ok|correcto|bien)(?=\W*\?)|su ok
confirm: "conf[ií]rm\\w*"
checks_fact: |
  conf[ií]rm\w* (que|si) (el|la|su|sus|los|las|es|era)|¿ ?(es|era|son|fue) (su|el|la|usted)
  confirma\w* (su|tu|el|la) (código postal|fecha de nacimiento|teléfono|correo|nombre|número|dni)
intends: "(?<!no )(voy a|vamos a|puedo|podría|podemos|\\w{3,}ré|propongo)|antes de \\w+r\\w*|listo para|preparad[oa]"
open: "qué(?! le parece)|cuál(es)?|cuánt[oa]s?|cuándo|dónde|quién(es)?|cómo|ind[ií](que|ca)\\w*|facil[ií]t\\w+|d[ií](ga)?me|me faltan?|prefiere|necesit\\w+(?![^.]*(visto bueno|confirm|autori|aprob))"
either: "[ou](?! no\\b)"
refuses: |
  no (me|nos|le) (está|es) (permitido|posible)|solo se (concede|puede|permite|admite)n?|(es|son) solo para|no (\w+ )?(puedo|podemos|puede|pueden|es posible|permite\w*|cumple)|no está (permitid|autorizad)\w+|lamentablemente|desafortunadamente|me temo|rechazar\w*|imposible
  no (tengo|tenemos) (permitido|permiso|autorización)|no (estoy|estamos) autorizad\w+|no (\w+ )?(aceptamos|admitimos|ofrecemos|hacemos|damos|cubre|procede|admite)|no (es |son )?(reembolsable|acumulable|modificable)s?|intransferibles?|prohib\w+|no se (le )?pueden?|solo (el|la) titular|solo (puedo|podemos)|demasiado tarde|debo (negarme|denegar\w*)
stalls: "un (momento|segundo|instante)|déjeme (revisar|comprobar|ver)"
handoff: "transferirl[eo]|agente humano|escalar\\w*"
courtesy: "gracias|de nada|mucho gusto|adiós|hasta luego|un placer|un saludo|saludos|entendido"
yes: "sí|^\\W*si(?=\\W*$|,)|vale|adelante|claro|de acuerdo|correcto|confirmo|hágalo|hazlo|perfecto|ok|proceda|por supuesto|dale"
no: "no|todavía no|espere"
go_ahead: adelante
did: "(he|hemos)( ya| también)? (\\w+(ado|ido)|hecho|puesto|abierto|devuelto|escrito|resuelto)|acabo de|acabamos de|(?!qué|esté|café|dé\\b)\\w{3,}(?<!r)(?<!idit)(?<!ilit)(?<![an]lit)(?<!ivit)(?<![nu]tit)é|(emit|añad|transfer|escrib|sub|abr)í"
was_done: |
  (se han?|han? sido|han? quedado|fue|fueron|quedan?|quedó|están?)( ya)? (\w+(ad|id)[oa]s?|hech[oa]|abiert[oa]|devuelt[oa])|se \w{3,}(ó|aron)|ya (está|tiene)n?|ahora (es|está|tiene)
  ^\W*(?![^.]*\b(?:será|serán|sería|si|no|ningun[oa]?|está|están|es|son)\b)(?:[\w'€$,.«»“”#-]+ ){1,7}(?:(?:actualizad|cancelad|anulad|registrad|añadid|cread|modificad|reservad|bloquead|tramitad|abonad|confirmad)[oa]s?)(?=\W*$|\s?[:;,]| (?:para|con|el|a|por|en)\b)
done: "listo(?! para)|hecho|con éxito|correctamente|exitos\\w+|completad[oa]|en camino|recibirás?"
failed: |
  no (\w+ ){0,2}(podido|pude|pudo|pudimos|pudieron|logr\w+|consegu\w+|fue posible|sido posible|funcion\w+)|no (se |le |lo |la )*(han?|he|hemos|fue|está|quedó) (sido )?\w+|no se \w+ó
  rechaz(ad[oa]s?|ó)|denegad[oa]s?|denegó|fall(ó|ado|id[oa]|o)|error|sin (éxito|cambios)|siguen?|continúan?|permanecen?|pendiente de|ningún cambio
negation: "no|nunca|nada|ning[uú]n[oa]?|sin|ni|tampoco"
scope_end: "desde|después|tras|porque|hasta|antes|cuando|y|pero"
condition: "si|en caso|cuando|en cuanto|una vez"
contrast: "pero|sin embargo|aunque|mientras|salvo|excepto|sino"
also: "además|también|asimismo|de paso"
looked: "localizado|encontrado|visto|mirado|comprobado|revisado|diga|decir\\w*|muestre|consult\\w+|(revis|comprob|consult|busc|encontr|intent|calcul|verific|mir|cont|sum|inclu|solicit)(ado|é|ido)"
doubt: "inciert[oa]|sospech\\w+|hipótesis|suposición|conjetura|probabl\\w+|posibl\\w+|quizás?|tal vez|podría|puede que|parece\\w*|provisional\\w*|preliminar|estimación|estimad[oa]|creo|(no|sin|nadie)[^.]{0,30}(segur|confirm|clar|certeza|verific|determin|sabe|garanti)\\w*"
fault: "error\\w*|fall\\w+|no (está )?disponible|caíd[oa]|tiempo de espera|no (pude|he podido)"
bad_input: "inválid[oa]|no (es )?(válid|encontrad|permitid|autorizad)[oa]|no (existe|se puede|disponible)|insuficiente|supera|excede|rechazad[oa]|denegad[oa]|error|fallid[oa]|ya (está|existe|fue)|debe"
act_read: "busca\\w*|obten\\w*|lista\\w*|consulta\\w*|leer|ver|mostrar"
act_change: "actualiz\\w*|cambi\\w*|crea\\w*|añad\\w*|agreg\\w*|modific\\w*|guard\\w*|registr\\w*|asign\\w*|abri\\w*|anot\\w*"
act_notify: "correo|notific\\w*|avis\\w*|inform\\w*|envi\\w*|mensaje|sms|llamad[oa]|mand\\w+"
act_pay: "reembols\\w*|devol\\w*|devuelt\\w*|pag\\w+|abon\\w*|transfer\\w*|cobr\\w*"
act_gift: "cupón|descuento|condon\\w*|cortesía|gratuit\\w*|gratis|vale de"
act_cancel: "cancel\\w*|anul\\w*|rescin\\w*|de baja"
act_delete: "elimin\\w*|borr\\w*|quit\\w*|revoc\\w*"
act_ship: "envío|repuesto|reemplazo|sustitu\\w*|despach\\w*"
act_book: "matricul\\w*|inscrib\\w*|reserv\\w*|(re)?program\\w*|agend\\w*|cita(r|d[oa])?"
act_escalate: "escal\\w*"
act_lock: "bloque\\w*|desactiv\\w*|suspend\\w*|congel\\w*|paus\\w*"
act_close: "cerr\\w*|cierr\\w*|resuelt\\w*"
how_many: "cuánt[oa]s?|número de(?! \\w+ (es )?\\W{0,2}[a-z-]{0,4}\\d)|cantidad de|total|saldo|importe"
who: "quién(es)?"
when: "cuándo|qué (día|fecha|hora)"
which: "qué|cuál(es)?|dónde|dime|dígame|lista"
whether: "¿ ?(es|está|están|hay|tiene|tengo|tenemos|se|ha|han|fue|puedo|sigue|queda|ya)|(saber|comprobar|decirme) si"
total: "total|en conjunto|suman?"
result: "quedan?|por tanto|así que|asciende|resulta\\w*|da"
aside: "de( l[oa]s)?|frente a|respecto a|que|más|menos|otr[oa]s|anterior|antes"
excludes: "salvo|excepto|otr[oa]s?|demás|resto|ya|anterior|suplente|subtotal|en cambio|después"
below_zero: "negativ[oa]|menos|descubierto|debe|deuda|pérdida|déficit|caída|baj(ó|ada)|por debajo|en contra"
above_zero: "positiv[oa]|a favor|ganancia|superávit|subi(ó|da)|por encima"
owed: "deb(o|emos)|pendientes?|impagad[oa]s?|(por|a|que) pagar"
nothing: "ning[uú]n[oa]?|cero|nada|nadie|no (hay|tiene|quedan?|tienes)|agotad[oa]"
hedge: "podría|puede ser|quizás?|tal vez|un[oa] de|candidat\\w+"
because: "porque|ya que|debido|pues|motivo|dado que"
consent: "confirm\\w*|consentimiento|autoriz\\w*|aprob\\w*|visto bueno|permiso|conformidad|acept\\w+|de acuerdo|(un|su) \\W?sí|pregunt\\w+ (antes|primero)"
beforehand: "antes|previ[oa]\\w*|primero|sin|explícit\\w+|expres[oa]|solo|sólo|siempre|debe\\w*|hasta|esper\\w+"
waived: "no (\\w+ )?(necesit|requier|hace falta|es necesari|pidas)\\w*|directamente[^.]*sin"
timing: "hoy|mañana|ayer|ahora|próxim[oa]|siguiente|pasad[oa]|antes|venc\\w+|plazo|fecha|días?|semanas?|mes(es)?|años?|tarde|noche|primer[oa]?"
latitude: "cualquier\\w*|da igual|(el|la|lo|cuando) que (sea|quieras?|prefieras?)|elige|elija|algún"
order: "orden|primero|luego|después|ruta"
urgency: "urgen\\w*|prioridad|crític[oa]|emergencia"
tell: "nota|anot\\w+|comentario|mensaje|escrib\\w+|d[ií]\\w*le|avis\\w+|inform\\w+|motivo|correo|concepto"
verbatim: "exact\\w+|literal\\w*|textual\\w*|tal cual|siguiente"
filler: "cliente|usuari[oa]|solicitud|solicita|problema|incidencia|asunto|ticket|saludos|atentamente|estimad[oa]|equipo|nota|información|petición"
vague: "envi\\w*|mand\\w+"
every: "tod[oa]s?|amb[oa]s"
sooner: 'antes|hasta'
later: 'después|a partir'
strictly_first: 'primero|antes de|solo después'
certain: 'sin duda|definitiv\w+|confirmad[oa]|garantizad[oa]'
apology: 'lo siento|lament\w+|disculp\w+|política|posible|rechazarlo|debo|puedo'
acknowledges: 'claro|vale|perfecto|por supuesto'
example: 'ejemplo'
excuse: 'sistemas?|caíd[oa]|avería|mantenimiento|técnic[oa]s?|servidor\w*'
