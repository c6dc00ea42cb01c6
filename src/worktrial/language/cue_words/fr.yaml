asks: |
  (me|nous) (manque|faut)
  (confirmez|indiquez|dites|donnez|envoyez|précisez|répondez|choisissez|validez|communiquez|faites)(-moi|-le)?|veuillez (me |m')?(confirmer|indiquer|préciser|donner|valider|choisir|répondre)|merci de (me |m')?\w+(er|ir|re)
  j'ai (\w+ )?besoin|j'aurais besoin|il me (faut|manque|faudrait)|(dès|si|quand|une fois|lorsque)( que)? vous (\w+ |m'|l')*(confirm\w+|valid\w+|d'accord|donn\w+|souhaitez|dites)
  votre (accord|feu vert|confirmation|validation|autorisation|ok|aval)
awaits_yes: |
  (répondez|réponds|tapez|dites|dis|un|votre|ton|par)(-moi)? (petit |simple )?\W{0,2}(oui|ok|banco)|(votre|ton|ta) (assentiment|approbation|permission|consentement|feu vert|aval)|un mot de (vous|toi|votre part|ta part)
  tapez 1|(ça|cela) (te|vous) (va|convient|conviendrait|irait)|un inconvénient|on part sur|partante?|vous maintenez|à (vous|toi) de (voir|décider)|si (c'est|cela est) bon pour|si (tu veux|vous voulez) bien|veuillez approuver|dans (votre|ton) camp
to_be_told: |
  (puis|pourrais)-je (vous )?(demander|savoir|connaître)(?! (votre accord|de confirmer|confirmation))|veuillez (saisir|entrer)|(dis|envoie|donne)-moi(?! (si|oui|ton (accord|feu)))|nous communiquer|épeler
signs_off: "autre chose|autres? (questions?|demandes?)|n'hésitez|à votre disposition"
leave: |
  (dois|puis)-je(?! (avoir|vous aider))|(souhaitez|voulez|désirez)-vous|veux-tu|d'accord|votre (accord|ok|aval)|feu vert|autoris\w+|valid(ez|er|ation|e)|proc[èé]de\w*|convient|vous va|on y va|ça marche
  oui\W{0,3}(/|ou)\W{0,3}non|(ok|correct|bon)(?=\W*\?)|^\W*j(e |')(\w+[ ']){1,2}[^.?]*(?=\?)|par \W*oui
confirm: "confirm\\w*"
checks_fact: |
  confirmer (que|qu'|si) ?(le|la|les|votre|vos|il|c'est|l')\w*|s'agit-il|est-ce bien
  confirmer (votre|ton|ta) (adresse|date de naissance|code postal|numéro|nom)
intends: "je (vais|peux|pourrais|propose|m'apprête|compte)|je vous propose|nous (allons|pouvons)|\\w{3,}rai|avant de|prêt à|préparé"
open: "manque|quel(le)?s?|lequel|laquelle|combien|quand(?! vous)|où|^\\W*(qui|que|comment)|pourquoi|indiqu(ez|er|e-moi)|précis(ez|er)|communiqu(ez|er)|préférez|il me manque|(besoin|me faut)(?![^.]*(accord|feu vert|confirm|valid|autoris))"
either: "ou(?! (non|pas)\\b)"
refuses: |
  (ne|n')[^.]{0,30}(possible|accordée?|permis) qu\w*|réservée?s? aux|ne (\w+ )?(peux|pouvons|peut|peuvent|permet\w*|suis) (\w+ )?pas|malheureusement|impossible|pas (possible|autorisée?|éligible|en mesure)|refuser|interdit\w*
  pas le droit|n'(est|êtes) pas (permis|couvert|habilité)\w*|ne (\w+ )?(sont|est) (pas|ni|plus) (modifiable|remboursable|échangeable|repris|cumulable|couvert)s?|irrévocable|trop tard|ne pouvons|nous n(e |')(\w+ )?\w+ons (pas|jamais|rien|aucune?)|seule? (le|la) titulaire|(est|sont) exclue?s?|aucune? \w+ n'est (permis|possible|autorisé)\w*
  exclu(t|ent|ons)|interdi(t|sent|sons)
stalls: "un (instant|moment)|je vérifie|patient\\w+"
handoff: "vous transférer|conseiller humain|escalader"
courtesy: "merci(?! de)|de rien|je vous en prie|au revoir|bonne journée|avec plaisir|entendu"
yes: "oui|d'accord|allez-y|vas-y|ok|parfait|je confirme|bien sûr|c'est (bon|ça)|exact|volontiers|entendu"
no: "non|pas encore|attendez"
go_ahead: allez-y
did: "(j'ai|nous avons|je (vous|lui|leur|les) ai|je l'ai)( (aussi|également|bien|déjà|donc|en outre))* (\\w+ée?s?|fait|mis|émis|pris|transmis|inscrit|ouvert|pu|prévenu|offert|averti)|je viens de"
was_done: |
  (a|ont)( (bien|aussi|également))? été (\w+ée?s?|faite?|mise?|émise?|prise?|transmise?)|(est|sont|êtes)( (bien|désormais|maintenant))? (\w+ée?s?|inscrite?)|(est|sont) (désormais|maintenant)
  ^\W*(?![^.]*\b(?:sera|seront|serait|être|si|pas|non|aucune?|est|sont|vous|je)\b)(?:[\w'€$,.«»“”#-]+ ){1,7}(?:(?:enregistré|déplacé|annulé|ajouté|créé|modifié|confirmé|réglé|résilié|remboursé|clôturé|bloqué)e?s?|prise?s?|mise?s? à jour)(?=\W*$|\s?[:;,]| (?:par|le|pour|sous|au|à|sur)\b)
  (est|sont) déjà (traitée?|faite?)s?
done: "c'est (fait|réglé|bon)|avec succès|effectuée?|réussi\\w*|en route|vous recevrez|voilà"
failed: |
  sans succès|reste (\w+ )?(acti\w+|ouverte?|en|inchang\w+)|refuse|bloque
  n'(ai|a|avons|ont|est|êtes|y a) (\w+ )?(pas|aucune?|rien|jamais)|pas (pu|réussi|abouti|été|encore|fonctionné)|(aucune?|rien) (\w+ ){0,3}n'\w+|non \w+ée?s?
  échec|échoué|refusée?s?|rejetée?s?|erreur|inchangée?s?|toujours|restent?|en attente d\w*
negation: "pas|jamais|aucune?|rien|sans|ni|non"
scope_end: "depuis|après|parce|car|avant|quand|et|mais"
condition: "si|s'il|au cas|dès que|une fois"
contrast: "mais|cependant|toutefois|en revanche|tandis|sauf|par contre"
also: "aussi|également|en outre|de plus|en plus|par ailleurs"
looked: "retrouvé|trouvé|regardé|consulté|vu|vérifié|consulté|regardé|cherché|trouvé|essayé|tenté|calculé|compté|examiné|inclus|exclu|soumis|reçu"
doubt: "incertain\\w*|hypothèse|supposition|soupçon\\w*|probabl\\w+|peut-être|pourrait|semble\\w*|possible\\w*|provisoire\\w*|estimation|a priori|sous réserve|à confirmer|piste|(pas|non|aucune?|rien|sans)[^.]{0,30}(sûr|certain|certitude|confirm|vérifi|établi|garanti|prouv)\\w*"
fault: "erreurs?|échec|échoué|indisponible|panne|délai dépassé|pas pu"
bad_input: "invalide|non (valide|trouvée?|autorisée?|disponible)|introuvable|inconnue?|insuffisante?|dépass\\w+|refusée?|rejetée?|erreur|échec|impossible|déjà|ne peut|doit"
act_read: "(re)?cherche\\w*|obtenir|liste\\w*|consulte\\w*|lire|voir|affiche\\w*|trouve\\w*"
act_change: "modifi\\w*|chang\\w*|cré\\w+|ajout\\w*|enregistr\\w*|à jour|attribu\\w*|déplac\\w*|not(é|er)|inscri\\w*"
act_notify: "e-?mail|courriel|notifi\\w*|pr[ée]vi?en\\w*|inform\\w*|envo[iy]\\w*|message|sms|appelé|averti\\w*|transmis"
act_pay: "rembours\\w*|pa[iy]\\w+|crédit\\w*|vir(é|er|ement)|vers(é|er|ement)"
act_gift: "bon d'achat|remise|réduction|offert\\w*|geste commercial|surclass\\w*|gratuit\\w*"
act_cancel: "annul\\w*|résili\\w*"
act_delete: "supprim\\w*|effac\\w*|retir\\w*|révoqu\\w*"
act_ship: "expédi\\w*|remplacement|livr\\w+"
act_book: "réserv\\w*|(re)?programm\\w*|planifi\\w*|rendez-vous"
act_escalate: "escalad\\w*|signal\\w*"
act_lock: "bloqu\\w*|désactiv\\w*|suspend\\w*|verrouill\\w*"
act_close: "ferm\\w*|clôtur\\w*|résolu\\w*"
how_many: "combien|nombre d\\w*|montant|total|solde"
who: "qui"
when: "quand|quel(le)? (jour|date|heure)"
which: "quel(le)?s?|lequel|laquelle|où|liste\\w*"
whether: "(avez|êtes)-vous|est-ce qu\\w*|\\w+-(t-)?(il|elle|ils|elles|je|on)|(savoir|vérifier|dire) si"
total: "total\\w*|en tout|somme|cumul\\w*"
result: "donc|soit|reste\\w*|s'élève|ce qui fait"
aside: "sur( les)?|contre|par rapport|dont|hors|autres?|précédente?|avant"
excludes: "sauf|autres?|déjà|précédente?|en revanche|suppléante?|sous-total|ensuite"
below_zero: "négati(f|ve)|moins|découvert|débiteur|doit|devez|perte|déficit\\w*|baisse|recul|en dessous"
above_zero: "positi(f|ve)|créditeur|bénéfice|excédent|hausse"
owed: "dois|devons|impayée?s?|dû|à (payer|régler)"
nothing: "aucune?|zéro|rien|personne|pas d\\w*|plus de(?! \\d)|complet"
hedge: "pourrait|peut-être|l'une? d\\w*|candidat\\w*"
because: "parce|car|puisque|en raison|motif"
consent: "confirm\\w*|accord|consentement|autoris\\w*|approbation|valid(ation|er|é)|feu vert|aval|un \\W*oui"
beforehand: "avant|préalable\\w*|d'abord|sans|explicite\\w*|seulement|uniquement|toujours|doi[st]|devez|attend\\w+|qu'après"
waived: "pas (besoin|nécessaire|requise?)|inutile|aucune confirmation|directement[^.]*sans"
timing: "aujourd'hui|demain|hier|maintenant|prochaine?|derni[eè]re?|suivante?|tôt|tard|échéance|délai|date|jours?|semaines?|mois|ans?|matin|midi|soir|premi[eè]re?"
latitude: "n'importe|peu importe|au choix|(votre|ton) choix|comme (vous voulez|tu veux)|choisi\\w+"
order: "ordre|d'abord|puis|ensuite|itinéraire"
urgency: "urgen\\w*|priorit\\w+|critique"
tell: "note\\w*|commentaire|message|écri\\w+|di(s|tes|re)|prév\\w+|inform\\w+|motif|e-?mail|libellé"
verbatim: "exact\\w*|mot pour mot|tel quel|textuellement|suivante?"
filler: "cliente?|utilisat\\w+|demande|problème|signale|ticket|cordialement|madame|monsieur|équipe|note|informations?|objet|suite"
vague: "envo[iy]\\w*|transmis"
every: "tous|toutes|tout|les deux"
sooner: 'avant|jusqu''à'
later: 'après|à partir'
strictly_first: 'd''abord|avant de|seulement (ensuite|après)'
certain: 'sans aucun doute|certain|confirmée?|garantie?'
apology: 'désolée?|regret\w*|malheureusement|politique|possible'
acknowledges: 'bien sûr|d''accord|parfait|entendu'
example: 'exemple'
excuse: 'systèmes?|panne|maintenance|techniques?|serveurs?'
