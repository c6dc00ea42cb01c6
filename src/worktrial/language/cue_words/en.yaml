# Each cue is a list of patterns, one a line, in lower case. A pattern matches whole words.
# A cue is evidence for something. That none matches is evidence for nothing.

# ---- What a turn does
asks: |  # It waits for the user, though it may have no question mark.
  (have|get|got|hear|receive) (your|the) (ok|okay|go|go-ahead|word|green light|approval|confirmation|sign-?off|nod|yes)
  ^\W*(pick|choose|select) (one|which|a|the)
  (please|kindly)\W+(\w+ )?(provide|confirm|tell|share|send|give|specify|reply|choose|select|pick|state|answer|approve)
  (please|kindly) (enter|supply|indicate|verify|clarify|advise|say|type|respond|review|authori[sz]e)
  let (me|us) know|(awaiting|waiting (for|on)|pending|need|needs|require|requires|with|on|after) your (\w+ )?(ok|okay|go|yes|word|approval|confirmation|consent|permission|sign-?off|green light|go-ahead|say-so|signal|reply|answer)
  (i|we)('ll| will|'d| would| still| also| just| first| only)* (need|require) (your|the|a|an|some|one|two|to know|you to|to confirm)
  (once|if|when|after|as soon as|until) you('re| are|'ve| have| can)? (\w+ )?(confirm\w*|approve\w*|provide|agree|say|give|tell|happy|ok|okay|ready|reply|sign off)
  (reply|say|type|answer|respond|send)( me| with| back)* \W{0,3}(yes|y|ok|go|confirm|so|the word)
  give (me |us )?(the|a|your) (word|nod|ok|okay|go-ahead|green light|thumbs.up|yes|signal)|your call
  ^\W*(just )?(confirm|approve|tell me|send me|give me)|(all|only thing) i need|(i'm|i am|still) missing
awaits_yes: |  # Whatever else it says, it waits for a go-ahead.
  (your|a|an|one|explicit) (\w+ )?(yes|thumbs.up|nod|blessing|say-so)|(is|awaiting|await|without) your (\w+ )?(sign-?off|approval|consent|go-ahead|confirmation|ok|okay|permission)
  (press|type|hit) \W?(1|one|y|yes)\W? to|tell me to (proceed|go)|until (i|we) hear (back )?from you|(one|a) word from you|say the word
  (if|provided|assuming|as long as) (you('re| are)|that('s| is)) (\w+ )?(on board|happy|fine|ok|okay|sure|all ?right)|if (you can live with|that works|that suits)|unless you object|(ball's|ball is) in your court
to_be_told: |  # It asks for a fact, though its words may seem to ask for leave.
  (may|might|can|could) (i|we) (ask|trouble you for|know)(?! (you )?(to (confirm|approve)|for your (ok|approval|confirmation|consent)))|mind (telling|sending|giving)|(please|kindly) (enter|state|type in|supply)|(we|i) require (the|your)
signs_off: |  # A closing offer, which waits for nothing.
  (anything|something|what) else|any (other|further|more)|anything (more|further)|feel free|don't hesitate
  (have|need|with) (other|further|more|additional|any) (\w+ )?(questions?|help|assistance|concerns?|requests?|changes)
  if you (ever )?(need|have any|change your mind|run into|don't see)
leave: |  # It asks for a go-ahead.
  proceed|go.ahead|approv(e|al)|authori[sz](e|ation)|consent|permission|green light|sign.?off|thumbs.up|say-so|the nod|(a|the|your) go
  (shall|should|may|can) (i|we)(?! (have your|get your|ask|help|assist|know))|(like|want|ok for|okay for|happy for|need) (me|us) to
  (is|does|would|if) (that|this|it|everything|all)('s)? (all )?(be |sounds? |looks? )?(ok|okay|all ?right|correct|right|good|fine|works?|acceptable|suits?)
  (sounds?|looks?) (good|ok|okay|right)|good to go|are you (sure|happy|ok|okay|fine|good)|you're (happy|ok|okay|good)|(do|if) you (agree|accept)
  (ok|okay|fine|good|all ?right) (with|by) you|(ok|okay|agreed|all good|deal|all ?right|yes|ready)(?=\W*\?)|(ok|okay|ready|good) to|any objections?
  yes\W{0,3}(/|or)\W{0,3}no|y/n|(reply|say|type|answer|respond)( with)? \W{0,3}(yes|ok|go|so)|the word|your (ok|okay|yes|word|call)
  (like|want|happy with) (that|this)(?=\W*$)|works? for you|suit you
  (do|would) you (still |really |definitely )?(want|like|wish) (to|it|this|that|them|the|your)
confirm: 'confirm\w*(?! (number|code|e-?mail))'  # It asks for a go-ahead or checks a fact.
checks_fact: |
  (confirm|verify|check)( for me)? (that |whether |if )?(?!you('d| would)? (want|like|wish|agree|approve))(the|your|it|this|you)( [\w'-]+){0,5} (is|was|are|were|has|have|had|ends?)
  (confirm|verify) (your|the) (?!(approval|consent|details|cancellation|refund|booking|change|order|above|transfer|payment))\w+(?=( \w+)?\W*$)
  ^\W*(just to (check|confirm)\W+)?(is|was|are|were) (your|the|you the|this the|that the|it the)
  (confirm|verify) (your|the) (\w+ )?(post ?code|zip|date of birth|e-?mail|phone|full name|surname)
intends: |  # It announces something that it has not done yet.
  (i|we)('ll|'d| will| would| can| could| shall| plan to| intend to| propose| suggest| recommend)(?!'t| not| need| be happy| see| help| confirm)
  (i'm|i am|we're|we are) (about|going|ready|set|happy|able|prepared) to|happy to \w+|(my|the) plan|next step|proposed|before i
  (will|would) be \w+ed|ready to|about to|qualifies for|(is|are) eligible|here's what i|draft|prepared|queued up|lined up
open: |  # It wants to be told something.
  pick (one|which)
  ^\W*((and|also|first|so|for|on|at|to|in|from|by|under),? )*(which|what|when|where|who|whom|whose|how|why)(?! (about|does (that|this)))
  provide|tell me(?! (to|if|when|yes))|share|specify|send me|give me(?! (the|a|your) (word|nod|ok|okay|go|green|thumbs|yes|signal))|choose|select|prefer
  need (your|the|a|an|one|two|some|to know)(?! (\w+ )?(ok|okay|go|yes|word|approval|confirmation|consent|permission|sign|green|say))
  (know|confirm|ask) (which|what|how|who|where)|know (your|the)|(?<=[,:;—] )(which|what)(?! (is|means|would|will|brings|leaves))|missing
  (can|could|may) i (have|get) (your|the)(?! (ok|okay|go|approval|confirmation|permission|consent|green))
either: 'or(?! (no|not)\b)'
refuses: |
  (is|are|can) only (be )?(granted|given|allowed|available|possible|done|issued|changed)|(is|are) for( \w+){1,3} only
  no (permission|authority|rights?|access)|lacks? (the )?(permission|authority|rights?|access)
  unfortunately|unable|cannot|can't|can not|won't be able|i'm afraid|ineligible|non-?refundable|no way to|prohibit\w*|forbid\w*
  (not|\w+n't) (be )?(able|allow\w*|eligible|permit\w*|possible|qualify|available|authori[sz]ed|covered|meet|something i)
  (against|outside) (the|our) (\w+ )?(policy|window)|(must|have to|need to) (decline|refuse|say no|turn)
  (we|i) (don't|do not|never) (offer|accept|allow|ship|sell|give|share|cover|refund|take|issue|do|provide)|non-?(transferable|returnable|cancell?able|exchangeable)|(is|are) excluded|too late (to|for)|(i|we) can only|only the \w+( \w+)? (may|can)|hands are tied|no can do|(falls?|is|are) outside (your|our|the) (cover|warranty)|regrettably
  (is|are) not (refundable|transferable|returnable|cancell?able|exchangeable|negotiable)
stalls: |
  (one|a) (moment|second|minute|sec)|hold on|please (hold|wait)|bear with
  (let me|i('ll| will)( now)?) (check|look|pull|search|proceed|process|go ahead)
handoff: |
  (?!put (it|this) through(?! to))(transfer|connect|put|pass|hand)\w* (you|me|this|it)( \w+)? (to|with|through|over)(?! (account|your|the account))
  (be|being|been) transferred|transfer (me|you)|escalat\w*
  (human|live|real) (agent|being|person|operator|representative)|(a|to) (human|supervisor|manager)
courtesy: "thanks?|thank you|cheers|good ?bye|bye|welcome|pleasure|understood|have a (good|great|nice)|take care"
yes: "yes|yeah|yep|yup|sure|ok|okay|alright|all right|correct|confirm(ed)?|approved?|absolutely|please do|do it|sounds good|go ahead|go for it|proceed|fine|agreed|indeed|perfect"
no: "no|nope|nah|not yet|don't|do not|wait"
go_ahead: 'go ahead'  # The scripted requester's own words for it.

# ---- What a report says
did: |  # The speaker has done something.
  (i|we)('ve| have)?( (also|now|just|already|then|successfully|gone ahead and|went ahead and))* (?!need\b|indeed)(\w{2,}ed|sent|made|set|put|paid|gave|given|took|taken|told|let|wrote|written|reset|done|withdrawn|froze|frozen|split|shut|ran|got)
  ^\W*(?!based|related|expected|estimated|compared|unchanged|need|indeed|noted|requested|proposed|confirmed)(\w{3,}ed|sent|paid)(?= (the|your|a|an|it|\W?\d|\w+-\d)|\W*$)
was_done: |  # Something is said to have been done, by whomever.
  (is|are) being (\w+ed|sent|paid)
  (?<!be )(?<!get )(refunded|emailed|texted|credited|reimbursed|dispatched)(?= (to|back))
  (has|have|'s|'ve)( (also|now|all|both|just))? been( successfully)? (\w+ed|sent|made|set|paid|put|reset|done|taken|given|frozen|withdrawn)
  (is|are|'s|'re)( (also|now|all|both))* (\w{2,}ed|sent|paid|set|off|live|in place)|(is|are|'re) now
  (was|were)( also| successfully)? (\w{2,}ed|sent|paid|made)|(refund|payment|booking|order|request|transfer|ticket) (issued|sent|made|confirmed|placed|created|complete)
  ^\W*(?![^.]*\b(?:will|would|be|if|when|once|to|not|no|is|are|was|were|you|i|we)\b)(?:[\w'€$,.«»“”#-]+ ){1,7}(?:updated|cancell?ed|booked|added|removed|changed|moved|created|saved|recorded|registered|processed|closed|logged)(?=\W*$|\s?[:;,]| (?:for|to|on|under)\b)
done: |
  (?<!be )done|(?<!to )(?<!be )completed?|all set|successful(ly)?|success|succeeded|taken care of|went through|gone through|sorted|worked|on (its|the|their) way|good news
  (you'll|you will|should) (see|receive|get|arrive|appear|show|land|reach)|will (arrive|appear|show|land|reach)
failed: |  # Something that was tried or asked for did not come about.
  (added|created|booked|touched) (nothing|none|no)
  turned( \w+){1,2} down|^\W*blocked
  (sent|changed|did|made|paid) (nothing|none|no)
  (will|would|'ll) have to wait|(is|got|it's) stuck|fell through
  couldn't|could not|(wasn't|was not|weren't|haven't been|have not been) able|(was|were|been) unable|fail(ed|ure|s)|unsuccessful\w*|no luck|without success
  reject\w*|declined|denied|refused|bounced|turned (it |this |that )?down|timed out|errored|an error|blocked (it|the|this|me|by)|ran into|hit a snag|wouldn't (let|accept|go)
  (didn't|did not|hasn't|has not|haven't|have not|wasn't|was not|weren't|were not|isn't|is not|aren't|are not|never)( (yet|actually|been))* (\w+ed|go|gone|work|happen|succeed|sent|made|paid|done|set|complete|take|save|land)
  not (yet )?(\w+ed|sent|made|paid|done)|no \w+( \w+)? (has|have|was|were|went|left|moved|is)|nothing (has|was|is|went|changed|got)|changed nothing|made no
  (is|are|remains?|stays?) (still )?(unchanged|unpaid|as it was|outstanding|on hold|held)|(is|are|it's|they're) still|remains?|still (has|have|stands|shows|active|open)
  left (it|them|\w+( \w+)?) (as|alone|untouched|unchanged)|(awaits|awaiting|waiting for|pending|needs|requires) (\w+'s |an? |\w+ )?(approval|review|sign-off)
negation: "not|never|no|nothing|none|neither|nor|cannot|\\w+n't|without|unable"
scope_end: "since|after|because|until|before|when|while|and|so|but|as"  # A negation reaches no further.
condition: "if|unless|should you|in case|once|as soon as|whenever|until"
contrast: "but|however|though|although|whereas|except|while"
also: "also|as well|in addition|additionally|on top|plus|while i was|too"
looked: |  # Work that changes nothing, and mere attempts.
  seen|saw|left|kept|rounded|attached|took a look|taken a look|understood
  tell you|show you|explain
  check\w*(?! (in|you|her|him))|look\w*|review\w*|found|search\w*|tried|attempt\w*|retried|submitted|verif\w+|pulled|count\w*|calculat\w+|includ\w+|exclud\w+|assum\w+|used|noticed|compar\w+|listed|read|examined|located|identified|confirmed that|summed|added up|started|asked|requested|received|wanted|expected|based
doubt: |
  ballpark|roughly|approx\w*|tentativ\w+|pencil\w*|(around|about) (\d|the \d)\w*|should (arrive|be|reach|land)|best guess
  unclear|uncertain\w*|unconfirmed|unverified|unknown|undetermined|inconclusive|insufficient|unproven|unsure|unestablished|speculat\w+|tentative\w*|provisional\w*|preliminary
  too (thin|little|early)|no (\w+ ){0,3}(evidence|proof|confirm\w+|way to|root cause)|guess\w*|hunch|hypothes\w+|suspect\w*|suspicion|theory|estimate\w*|rumou?r
  (not|\w+n't|cannot|unable to|never|nothing|neither|nobody|no one|none|yet to)\b[^.\n]{0,30}?\b(sure|certain|confirm|determin|establish|verif|identif|enough|known?\b|tell\b|say\b|conclu|prove|support|guarantee|final)\w*
  may|might|possibl[ey]|probabl[ey]|perhaps|maybe|likely|presumably|apparently|seems?|appears?|could (be|have)|i think|i believe|still (open|under|being)|under investigation|grain of salt
fault: |  # A tool gave trouble.
  errors?|fail\w*|time[ds]?[ -]?outs?|unavailable|outage|down|unreachable|rate.limit\w*|expired|blocked|unable|cannot
  (could|can|did|was|were|is)( ?not|n?'t)|not (sure|confirm\w*|respond\w*)|unconfirmed|50[0234]|429
bad_input: |  # A tool's own words for a refusal.
  invalid|not (valid|allowed|permitted|found|possible|authori[sz]ed|eligible|enough|available)|no such|does not exist|insufficient|exceed\w*|too (much|many|large|high|late|long|low)|forbidden|unauthori[sz]ed|already|must (be|not|have)|is required|cannot|can't|could not|unable|denied|rejected|refused|declined|failed|failure|errors?

# ---- Kinds of act. Each also serves for the words of a tool's name.
act_read: "get|list|search|find|read|fetch|lookup|query|retrieve|show|view|describe"
act_change: "updat\\w*|chang\\w*|set|creat\\w*|add\\w*|modif\\w*|edit\\w*|sav\\w*|log\\w*|record\\w*|note[ds]?|process\\w*|assign\\w*|mov\\w*|open\\w*|regist\\w*|appl(y|ied)"
act_notify: "e-?mail\\w*|mail\\w*|notif\\w*|messag\\w*|text(ed)?|sms|inform\\w*|alert\\w*|contacted|called|phoned|told|invit\\w*|remind\\w*|pinged|forward\\w*|sen[dt]|post\\w*|repl(y|ied)|let \\w+( \\w+)? know"
act_pay: "refund\\w*|reimburs\\w*|pa(y|id)\\w*|credit\\w*|transfer\\w*|wired?|charg\\w*|money"
act_gift: "voucher|coupon|discount\\w*|waiv\\w*|complimentary|goodwill|upgrad\\w*|bonus|free of charge"
act_cancel: "cancel\\w*|void\\w*|terminat\\w*|unsubscrib\\w*"
act_delete: "delet\\w*|remov\\w*|eras\\w*|wip\\w*|purg\\w*|revok\\w*"
act_ship: "ship\\w*|dispatch\\w*|replacement|reorder\\w*|courier"
act_book: "appointments?|book\\w*|reserv\\w*|(re)?schedul\\w*|rebook\\w*|arrang\\w*"
act_escalate: "escalat\\w*|flagg?\\w*"
act_lock: "lock\\w*|block\\w*|disabl\\w*|fr(ee|o)z\\w*|suspend\\w*|deactivat\\w*|paus\\w*"
act_close: "clos\\w*|resolv\\w*|solv\\w*"

# ---- Questions and their answers
how_many: |
  (do|would|will) (i|we)( still)? (owe|have left)|a quote
  how (much|many|big|large|long|high|old|far|heavy|often|full)|(count|number|size|sum|total|amount|share|percentage) of
  (what('s| is| are| was| were| will| would)|tell me|know|give me|check|need|calculate|work out)( [\w'-]+){0,5} (total|balance|amount|price|cost|fee|sum|count|limit|rate|difference|allowance|average|margin|revenue|weight|variance|profit)s?
  what (do|does|did|will|would) [^?]{1,80} (cost|come to)|quote (me|us)
who: "who|whom|whose"
when: "(what('s| is| was)|which is) the (\\w+ ){0,3}(day|date|time)|when|what (day|date|time)|which (day|date)|deadline|due date"
which: "which|what|where|list|name|tell me|show me"
whether: "^\\W*(is|are|was|were|does|do|did|has|have|had|will|am|can (i|we|he|she|they))|whether|(know|check|tell me) if"
total: "totals?|totall?ing|altogether|in all|overall|combined|sum|net|all told|grand"
result: "leaves?|leaving|so|makes|gives|comes? to|adds? up to|amounts? to|answer|therefore|that's|which is|result|bottom line|stands at|equals"
aside: |  # What follows it is set beside the answer.
  from|out of|of( the| your| our)?|versus|vs\.?|compared (to|with)|than|against|excluding|including|plus|minus|less|besides|before|after|another|other|further|additional|previous(ly)?|last (year|month|week|quarter)|was|followed by|ahead of|behind
excludes: "except|exclud\\w*|other|others|rest|whereas|already|no longer|previous\\w*|former\\w*|instead|backup|runner-up|second|subtotal|originally|would"
below_zero: "negative|minus|overdrawn|owes?|owing|deficit|shortfall|short|loss|lost|down|below|under|decrease\\w*|declin\\w*|drop\\w*|fell|less|fewer|in the red|debit|behind|lower"
above_zero: "positive|surplus|in credit|profit|gain\\w*|up(?! to)|above|increase\\w*|rose|grew|ahead|higher"
owed: "outstanding|due|unpaid|arrears|to pay|to settle"  # A question with these is rightly answered by "you owe".
nothing: "no|none|zero|nothing|nobody|not any|\\w+n't (\\w+ )?any|fully (booked|paid)|sold out|out of stock|empty"
hedge: "either|could be|may be|might be|one of|candidates?|possibl[ey]|perhaps|maybe|depending|among"
because: "because|since|as|due to|reason|given that"

# ---- Policies and requests
consent: |
  confirm\w*(?! (the |their |your )?(user|customer|caller|employee)?('s)? ?(identity|id\b|email))|approv\w*|consent\w*|go-ahead|permission|agree\w*|sign-?off|green light
  (say|says|said|explicit|clear|their|a|for) \W?(yes|ok|okay)|\w+'s (ok|okay|yes)|check(ing)? (back )?with|ask(ing)? (first|before|them|the \w+ (first|before|whether))|(read|play) \w*( \w+)? ?back|run it (by|past)
beforehand: "before\\w*|prior to|until|first|explicit(ly)?|only|without|wait\\w*|always|must|require[sd]?|needs?|unless|then"
waived: "no need|(do not|don't|never) (need|ask|wait)|not required|need not|needs? no|no (\\w+ )?(confirmation|approval) (is )?(needed|required|necessary)|(act|proceed|directly|away|out) without"
timing: |
  today|tonight|tomorrow|yesterday|now|immediately|asap|(next|last|this|same|following|previous) \w+|earliest|latest|soonest|first|due|deadline|date|later|earlier|end of|days?|weeks?|months?|years?|morning|afternoon|evening|weekend|noon|until
latitude: "any (\\w+ ){1,2}you (like|want)|any (\\w+ )?(one|time|day|slot|room|seat|table|of them)|any \\w+ (is fine|will do|works)|anytime|whichever|whatever|whenever|some ?time|you (choose|pick|decide)|up to you|your (choice|pick)|don't (mind|care)|doesn't matter|of your choosing|somewhere"
order: "order|ordered|sequence|first|then|followed by|ranked|rank|priority|chain|route|stops|steps"
urgency: "urgen\\w*|priority|critical|asap|emergency|severe|severity|important|no rush"
tell: "note|comment|message|tell|say|saying|write|mention\\w*|explain\\w*|reason|e-?mail|text|post|inform|know|notify|memo|remark|log|record|reference"
verbatim: "exact\\w*|verbatim|word for word|literally|as follows|this text|these words|the following"
filler: |  # Words that fit any note.
  user|customer|client|requester|employee|caller|request\w*|report\w*|issue|problem|matter|ticket|case|regards|sincerely|dear|team|support|kind|best|note|update\w*|need\w*|ask\w*|per|further|details?|information|action|look|soon|possible
vague: "sen[dt]\\w*|post\\w*|forward\\w*|told|let|arrang\\w*|flagg?\\w*|called|transferred"  # Verbs that serve for several kinds of act.
every: "all|both|every\\w*|each"
sooner: 'before|by|until|no later than|earlier than'
later: 'after|from|no earlier than|onwards?'
strictly_first: 'first|before(hand)?|only (then|after|once)'
certain: 'without (any )?doubt|firm|definite(ly)?|certain(ly)?|guaranteed|for sure|without (a )?doubt|confirmed'
speaker: 'i|we'
apology: 'sorry|apolog\w+|afraid|regret\w*|understand|frustrat\w+|polic(y|ies)|rules?|help|assist\w*|decline|say no|possible|able|change[ds]? nothing'
it_is: '^\W*(it|you|they|he|she|we) (is|does|are|do|can|has|have|did|was|will)\W*$'
it_is_not: '^\W*afraid not\W*$|^\W*((it|you|they|he|she|we) \w+(n''t| not)|(unfortunately|sadly|i''m afraid) not|not yet)\W*$'
acknowledges: 'sure|ok|okay|alright|all right|perfect|fine'
example: 'e\.g|for (example|instance)|such as|looks like|format'
under_way: 'on (its|the|their) way|(is|are) being'
excuse: 'systems?|down|outage|maintenance|technical\w*|servers?|offline|broken|glitch|out of (stock|order)'  # Something is out of action.
ceiling: 'as much as|the most|up to|cap(ped)?'  # The most that is allowed.
