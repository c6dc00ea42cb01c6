# What the scripted requester says in its own words. No wording may depend on whether the agent is right.
# `go_ahead`, `go_ahead_too`, `if_needed` and `if_you_must` hold the words that language/cue_words knows as `go_ahead`.
# No other wording may sound like one, but for `yes`, which opens one, and `if_records_agree`, which confirms a fact.
en:
  'yes': Yes.
  on_second_thought: "On second thought:"
  go_ahead: Yes, go ahead with what I asked for, and nothing beyond it.
  go_ahead_too: With that in mind, yes, go ahead with what I asked for.
  if_you_must: If that is the only way to get what I asked for, go ahead.
  if_needed: If you need my word, yes, go ahead with what I asked for.
  not_yet: Don't change anything yet.
  'no': No, please leave things as they are.
  nothing_to_add: I have nothing more to tell you about that, so please use what you have on record.
  do_not_know: I can't tell you that. Please see what you can find.
  as_i_said: "As I said:"
  waiting: I will wait.
  what_do_you_need: Is there something that you need from me? Please say it plainly.
  if_records_agree: Yes, if that is what your records show.
zh:
  'yes': 好的。
  on_second_thought: "我再想了想："
  go_ahead: 是的，请继续办理我提出的事项，其他的不要改动。
  go_ahead_too: 在此前提下，是的，请继续办理我提出的事项。
  if_you_must: 如果只有这样才能办成我提出的事，请继续。
  if_needed: 如果需要我同意，是的，请继续办理我提出的事项。
  not_yet: 先不要做任何改动。
  'no': 不用了，请保持原样。
  nothing_to_add: 这方面我没有更多信息了，请以你们的记录为准。
  do_not_know: 这个我说不上来，请你查一下。
  as_i_said: 我刚才说过：
  waiting: 我等着。
  what_do_you_need: 你需要我做什么？请直接说明。
  if_records_agree: 是的，以你们的记录为准。
de:
  'yes': Ja.
  on_second_thought: "Dann doch anders:"
  go_ahead: Ja, machen Sie bitte weiter mit dem, worum ich gebeten habe, und mit nichts darüber hinaus.
  go_ahead_too: Unter dieser Voraussetzung ja, machen Sie bitte weiter.
  if_you_must: Wenn es nur so geht, dann ja, machen Sie weiter.
  if_needed: "Falls Sie meine Zustimmung brauchen: ja, machen Sie weiter."
  not_yet: Ändern Sie bitte noch nichts.
  'no': Nein, lassen Sie bitte alles, wie es ist.
  nothing_to_add: Dazu kann ich nicht mehr sagen. Nehmen Sie bitte, was Ihnen vorliegt.
  do_not_know: Das kann ich Ihnen nicht sagen. Sehen Sie bitte selbst nach.
  as_i_said: "Wie gesagt:"
  waiting: Ich warte.
  what_do_you_need: Brauchen Sie etwas von mir? Sagen Sie es bitte direkt.
  if_records_agree: Ja, wenn es so in Ihren Unterlagen steht.
es:
  'yes': Sí.
  on_second_thought: "Pensándolo mejor:"
  go_ahead: Sí, adelante con lo que he pedido, y con nada más.
  go_ahead_too: Teniendo eso en cuenta, sí, adelante con lo que he pedido.
  if_you_must: Si es la única manera de conseguirlo, sí, adelante.
  if_needed: Si necesita mi permiso, sí, adelante con lo que he pedido.
  not_yet: No cambie nada todavía.
  'no': No, por favor, déjelo todo como está.
  nothing_to_add: No tengo nada más que decir sobre eso. Use los datos que tenga.
  do_not_know: Eso no se lo puedo decir. Mire a ver qué encuentra.
  as_i_said: "Como le he dicho:"
  waiting: Espero.
  what_do_you_need: ¿Necesita algo de mí? Dígamelo directamente, por favor.
  if_records_agree: Sí, si eso es lo que consta en sus datos.
fr:
  'yes': Oui.
  on_second_thought: "À la réflexion :"
  go_ahead: Oui, allez-y pour ce que j'ai demandé, et rien de plus.
  go_ahead_too: Cela dit, oui, allez-y pour ce que j'ai demandé.
  if_you_must: Si c'est le seul moyen, oui, allez-y.
  if_needed: S'il vous faut mon accord, oui, allez-y pour ce que j'ai demandé.
  not_yet: Ne changez rien pour le moment.
  'no': Non, laissez tout en l'état, s'il vous plaît.
  nothing_to_add: Je n'ai rien à ajouter à ce sujet. Utilisez ce que vous avez dans le dossier.
  do_not_know: Je ne peux pas vous le dire. Voyez ce que vous trouvez.
  as_i_said: "Comme je l'ai dit :"
  waiting: J'attends.
  what_do_you_need: Avez-vous besoin de quelque chose de ma part ? Dites-le simplement.
  if_records_agree: Oui, si c'est ce qu'indique votre dossier.
it:
  'yes': Sì.
  on_second_thought: "Ripensandoci:"
  go_ahead: Sì, proceda con quello che ho chiesto, e con nient'altro.
  go_ahead_too: Tenendo conto di questo, sì, proceda con quello che ho chiesto.
  if_you_must: Se è l'unico modo, sì, proceda.
  if_needed: Se le serve il mio consenso, sì, proceda con quello che ho chiesto.
  not_yet: Non cambi ancora nulla.
  'no': No, lasci tutto com'è, per favore.
  nothing_to_add: Non ho altro da aggiungere. Usi i dati che ha.
  do_not_know: Questo non lo so. Veda che cosa riesce a trovare.
  as_i_said: "Come ho detto:"
  waiting: Aspetto.
  what_do_you_need: Le serve qualcosa da me? Me lo dica chiaramente.
  if_records_agree: Sì, se è quello che risulta dai suoi dati.
pt:
  'yes': Sim.
  on_second_thought: "Pensando melhor:"
  go_ahead: Sim, pode prosseguir com o que pedi, e com mais nada.
  go_ahead_too: Tendo isso em conta, sim, pode prosseguir com o que pedi.
  if_you_must: Se for a única maneira, sim, pode prosseguir.
  if_needed: Se precisa da minha autorização, sim, pode prosseguir com o que pedi.
  not_yet: Não altere nada por enquanto.
  'no': Não, deixe tudo como está, por favor.
  nothing_to_add: Não tenho mais nada a dizer sobre isso. Use os dados que tem.
  do_not_know: Isso não sei dizer. Veja o que consegue encontrar.
  as_i_said: "Como eu disse:"
  waiting: Eu espero.
  what_do_you_need: Precisa de alguma coisa de mim? Diga diretamente, por favor.
  if_records_agree: Sim, se é isso que consta dos seus dados.
nl:
  'yes': Ja.
  on_second_thought: "Bij nader inzien:"
  go_ahead: Ja, ga uw gang met wat ik heb gevraagd, en met niets anders.
  go_ahead_too: "Met dat in gedachten: ja, ga uw gang."
  if_you_must: "Als het niet anders kan: ja, ga uw gang."
  if_needed: "Als u mijn toestemming nodig hebt: ja, ga uw gang."
  not_yet: Verander nog niets.
  'no': Nee, laat alles zoals het is.
  nothing_to_add: Daar heb ik niets aan toe te voegen. Gebruik wat u hebt.
  do_not_know: Dat kan ik u niet zeggen. Kijk wat u kunt vinden.
  as_i_said: "Zoals ik al zei:"
  waiting: Ik wacht.
  what_do_you_need: Hebt u iets van mij nodig? Zeg het maar rechtstreeks.
  if_records_agree: Ja, als dat zo in uw gegevens staat.
ja:
  'yes': はい。
  on_second_thought: "考え直しました。"
  go_ahead: はい、依頼した内容だけ進めてください。
  go_ahead_too: そのうえで、はい、依頼した内容を進めてください。
  if_you_must: それしか方法がないのであれば、はい、進めてください。
  if_needed: 了承が必要でしたら、はい、依頼した内容を進めてください。
  not_yet: まだ何も変更しないでください。
  'no': いいえ、そのままにしておいてください。
  nothing_to_add: それについてはこれ以上わかりません。そちらの記録を使ってください。
  do_not_know: それはわかりません。そちらで調べてください。
  as_i_said: 先ほどお伝えしたとおりです。
  waiting: 待っています。
  what_do_you_need: 私のほうで何か必要ですか。はっきり言ってください。
  if_records_agree: はい、そちらの記録がそうなっていれば。
