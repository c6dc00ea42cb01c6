asks: "confirme|informe|diga|me avise|avise-me|(?<![a-z] )indique|(favor|e) indique|preciso (d[eoa]|que|saber)|(assim que|se|quando) (você )?(confirmar|autorizar|aprovar)|(sua|seu) (confirmação|autorização|ok|aval)"
awaits_yes: |
  (responda|responde|digite|diga|diz-me|um|seu|teu)( só| apenas)?( que| com)? \W?(sim|ok|joinha)|(su[ao]|seu|tu[ao]|teu) (aprovação|anuência|consentimento|de acordo|aval)|(luz|sinal) verde|dizer a palavra
  (digite|prima|tecle|pressione) (a tecla )?\d(?! ?\w*(dígito|número))|se (você )?(estiver de acordo|concordar|topar)|(assim que|bastando) (você )?(concordar|topar)|importa-se que|parece-lhe bem|algum problema em|^\W*(avanço|fechou|fechado|combinado)(?=\W*\?)|fechou(?=\?)
to_be_told: |
  (posso|poderia|permita-me) (perguntar|saber)|me (conta|conte|diz|passa)|(gostaria de|falta-nos) saber|me indicar|facultar|preciso d[oa](?! (su[ao]|seu) (confirm|autoriz|ok|aval|sinal))
  (pode|poderia)( me|-me)? (indicar|informar|dizer|explicar)|posso (saber|perguntar)
signs_off: "mais alguma|algo mais|outra (dúvida|questão)|não hesite|à disposição"
leave: "pros+egu\\w+|prossigo|avançar|posso(?! ajud)|(quer|deseja|gostaria) (que|\\w+r)|de acordo|pode ser|tudo bem|autoriz\\w+|concorda|(ok|certo|correto)(?=\\W*\\?)|seu (ok|aval|acordo)"
confirm: "confirm\\w*"
checks_fact: |
  confirm\w* (que|se) (o|a|seu|sua)
  confirmar (o |a )?(seu|sua) (telefone|cep|endereço|morada|data de nascimento|nome|cpf|nif)
intends: "(?<!não )(vou|vamos|posso|irei|\\w{3,}rei)|antes de"
open: "qual|quais|quant[oa]s?|quando|onde|quem|como|o que|informe|indique|prefere"
either: "ou(?! não\\b)"
refuses: |
  não (\w+ )?(posso|podemos|pode|é possível|é permitid\w+|permite|consigo)|infelizmente|impossível|recusar
  não (\w+ )?(aceitamos|fazemos|trocamos|cancelamos|concedemos|oferecemos|cobre|dá|podem)|não (é|são) (reembolsáve|transferíve)\w+|não (estou|estamos) autorizad\w+|não (tenho|temos) (permissão|autorização)|intrans\w+íve\w+|pro[ií]b\w+|só o titular|só (posso|podemos)|tarde demais
stalls: "um (momento|instante)"
courtesy: "obrigad[oa]|de nada|até logo|tchau|disponha"
yes: "sim|claro|pode|ok|de acordo|confirmo|perfeito|isso|certo|prossiga"
no: "não|ainda não|espere"
go_ahead: pode prosseguir
did: "\\w{3,}(?<!r)ei|fiz|abri|emiti|acabei de|consegui"
was_done: |
  (foi|foram|está|estão)( já)? (\w+(ad|id)[oa]s?|feit[oa]|abert[oa])
  ^\W*(?![^.]*\b(?:será|serão|seria|se|não|nenhuma?|está|estão)\b)(?:[\w'€$,.«»“”#-]+ ){1,7}(?:(?:atualizad|cancelad|anulad|registr?ad|adicionad|criad|alterad|efetuad|remarcad|bloquead|confirmad)[oa]s?)(?=\W*$|\s?[:;,]| (?:para|com|em|no|na|por)\b)
done: "pronto|feito|com sucesso|concluíd[oa]|a caminho"
failed: "não (\\w+ )?(consegui|pude|foi|foram|deu|fiz)|recusad[oa]|rejeitad[oa]|negad[oa]|falh(ou|a)|erro|inalterad[oa]|continua|nenhuma alteração"
negation: "não|nunca|nenhuma?|nada|sem|nem"
scope_end: "desde|depois|após|porque|até|antes|quando|e|mas"
condition: "se|caso|assim que"
contrast: "mas|porém|contudo|no entanto|exceto"
also: "também|além disso"
looked: "(verifiqu|consult|procur|encontr|tent|calcul|cont)ei"
doubt: "incert[oa]|hipótese|suspeit\\w+|prov[aá]vel\\w*|talvez|poderia|parece|estimativa|não[^.]{0,30}(certeza|confirm|clar)\\w*"
fault: "erros?|falh\\w+|indisponível"
bad_input: "inválid[oa]|não (encontrad|permitid|autorizad)[oa]|não (existe|pode)|insuficiente|excede|recusad[oa]|erro|falha|já (está|existe|foi)|deve"
act_read: "busca\\w*|obter|lista\\w*|consulta\\w*|ler|ver|pesquisa\\w*|procura\\w*"
act_change: "atualiz\\w*|alter\\w*|cri\\w+|adicion\\w*|regist\\w*|atribu\\w*|abri\\w*"
act_notify: "e-?mail|notific\\w*|avis\\w*|inform\\w*|envi\\w*|mensagem|sms"
act_pay: "reembols\\w*|estorn\\w*|pag\\w+|credit\\w*|transfer\\w*"
act_gift: "cupom|desconto|cortesia"
act_cancel: "cancel\\w*|anul\\w*"
act_delete: "exclu\\w*|remov\\w*|apag\\w*"
act_book: "reserv\\w*|(re)?agend\\w*|(re)?marc\\w*"
act_lock: "bloque\\w*|desativ\\w*|suspen\\w*"
act_close: "fech\\w*|encerr\\w*"
how_many: "quant[oa]s?|número de(?! \\w+ (é )?\\W{0,2}[a-z-]{0,4}\\d)|total|saldo|valor"
who: quem
when: "quando|que (dia|data|horas)"
which: "qual|quais|onde|o que|list\\w+"
whether: "(saber|verificar|dizer) se|^\\W*(é|está|há|tem|foi)"
total: "total|ao todo|soma"
result: "portanto|restam|sobram|ficam"
aside: "de|d[oa]s|contra|outr[oa]s"
excludes: "exceto|outr[oa]s?|já"
below_zero: "negativo|menos|dívida|prejuízo|queda|devedor"
nothing: "nenhuma?|zero|nada|ninguém|não (há|tem)"
hedge: "poderia|talvez|uma? d[oa]s"
because: "porque|pois|devido|motivo|já que"
consent: "confirm\\w*|consentimento|autoriz\\w*|aprov\\w*|aval|concord\\w+|(um|o|seu) \\W?(sim|ok)"
beforehand: "antes|prévi[oa]|primeiro|sem|explícit\\w+|só|somente|apenas|sempre|deve|aguard\\w+"
waived: "não (precisa\\w*|é necessári\\w+|exige\\w*|requer\\w*)|dispensa\\w*"
timing: "hoje|amanhã|ontem|agora|próxim[oa]|passad[oa]|prazo|data|dias?|semanas?|mês|meses|anos?|manhã|tarde|noite"
latitude: "qualquer|tanto faz|à sua escolha"
order: "ordem|primeiro|depois"
urgency: "urg[eê]n\\w*|prioridade"
tell: "nota|anot\\w+|comentário|mensagem|escrev\\w+|motivo|avis\\w+"
verbatim: "exat\\w+|literal\\w*|seguinte"
filler: "cliente|usuári[oa]|utilizador|pedido|solicitação|problema|chamado|atenciosamente|prezad[oa]|nota|informações"
vague: "envi\\w*|mand\\w+"
every: "tod[oa]s|tudo|amb[oa]s"
sooner: 'antes'
later: 'depois|após'
strictly_first: 'primeiro'
apology: 'lamento|infelizmente'
excuse: 'sistemas?|avaria|manutenção|técnic[oa]s?|servidor\w*|fora do ar'
owed: 'devo|em (aberto|dívida|atraso)|(por|a) pagar|pendentes?'
