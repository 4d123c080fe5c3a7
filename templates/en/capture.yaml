# The phrases by which leafnote tells lasting feedback from the rest. docs/capture.md explains the keys.
#
#   a | b     two phrases            (a|b|)  one of these, or nothing     {verb}  any phrase of that key
#   ^         head of a clause       $       end of a clause              ,       any clause mark
#   ...       a gap in the clause    _       any one word                 _ing    a word with that ending
#   a > b     a, where b follows

# Words

spellings:
  - don't=do not | dont=do not | doesn't=does not | doesnt=does not | didn't=did not | didnt=did not | isn't=is not
  - isnt=is not | aren't=are not | wasn't=was not | can't=can not | cant=can not | cannot=can not | won't=will not
  - wont=will not | shouldn't=should not | shouldnt=should not | mustn't=must not | haven't=have not | i'm=i am
  - im=i am | i've=i have | i'd=i would | i'll=i will | we're=we are | we've=we have | we'll=we will | let's=let us
  - lets=let us | you're=you are | you've=you have | it's=it is | that's=that is | thats=that is | there's=there is
  - what's=what is | here's=here is | u=you | pls=please | plz=please | remeber=remember | rember=remember
  - allways=always | everytime=every time | anytime=any time | repository=repo | monorepo=repo | codebase=repo
  - onwards=onward | favour=favor | memorise=memorize | postgresql=postgres

verb:
  - add | answer | apply | ask | assume | avoid | be | build | bump | call | catch | change | check | clean | close
  - comment | commit | confirm | create | default | define | delete | deploy | describe | disable | do | document | drop
  - edit | end | ensure | explain | export | favor | fix | flag | follow | force | force-push | format | generate | give
  - go | guess | handle | hardcode | ignore | import | include | indent | install | keep | label | leave | let | link
  - lint | list | log | look | make | mark | mention | merge | mock | modify | move | name | open | pass | pin | ping
  - prefer | prefix | print | push | put | raise | read | rebase | refactor | remove | rename | reply | rerun | respond
  - restart | return | review | rewrite | run | save | say | send | set | show | sign | skip | sort | spell | split
  - squash | start | stick | store | suggest | swallow | tag | talk | tell | test | throw | touch | treat | try | update
  - upgrade | use | validate | verify | wait | warn | work | wrap | write

# Passed over at the head of a clause, and dropped from the start of a note.
filler:
  - ok | okay | so | oh | hey | hmm | also | and | but | please | just | btw | by the way | fyi | ugh | actually | then
  - honestly | tbh | seriously | anyway | yeah | yes | yep | nope | nah | one more thing | heads up | sorry
  - for the record | (no|well|again|great|good|nice|perfect|cool|right|wait|important|thanks|thank you) $

# Opens a new clause without a mark.
joiner:
  - and | but | so | then

# Say nothing about the subject.
common:
  - a | an | the | this | that | these | those | it | its | them | their | there | here | i | me | my | we | us | our
  - you | your | is | are | was | were | be | been | being | am | do | does | did | doing | have | has | had | will
  - would | can | could | should | must | to | of | in | on | at | for | with | by | as | from | into | or | if | and
  - but | so | then | than | also | too | just | really | very | please | not | no | one | ones | thing | things | way
  - what | which | when | how | always | ever | again | all | any | every | each | some | like | use | uses | using
  - never | stop | avoid | keep | anymore | remember | forget | right | good | great | make sure | need | needs | want
  - now | ok | thanks | time | exactly | same | about | up | out | prefer | only | whenever | something | anything | yet
  - let | first

# Signs inside one of these do not count.
idiom:
  - never mind | better late than never | never say never | there (must|should) be a | should never (happen|have)
  - (as|like|not|almost) always | (we|you|i) (can|could) always
  - (i|we) (can|could|do|will|just|now|still|) (not|never|) remember (that|to|) | (do|if) you (still|) remember (that|)
  - remember (me|when|how|what|which|why|back) | remember (that|) (we|i) (still|have to|need to|asked|said)
  - remember that ... (we had|yesterday|from last|earlier|you wrote|you fixed) | (going|moving) forward (with|to)
  - i (like|love) (it|that|this) $ | i (always|never|keep) (forget|forgetting|get)
  - whenever you (want|like|can|are ready) | stop (working|running|editing|trying|looking|waiting)
  - do not (worry|know|think|see|understand|have|mind)
  - (is|are|be|get|gets) (moved|migrated|converted|renamed|changed|replaced|swapped|dropped|raised|increased|reduced)

# The trade: how code is written, checked, shipped and talked about.
craft:
  - commit | commits | committing | push | pushing | merge | merging | rebase | squash | branch | branches | pr | prs
  - pull request | review | diff | diffs | changelog | git | ci | test | tests | testing | mock | mocks | stubs
  - fixtures | lint | linter | formatter | comment | comments | docstring | docstrings | docs | documentation | readme
  - naming | names | variables | functions | classes | modules | components | types | type hints | imports | exports
  - exceptions | logging | logger | logs | dependency | dependencies | package | packages | library | libraries
  - lockfile | migration | migrations | schema | sql | queries | endpoint | endpoints | script | scripts | code | file
  - files | folder | directory | config | secrets | deploy | release | prod | production | staging | main | master
  - abstraction | inheritance | early returns | ternaries | loops | semicolons | quotes | style | styles | compatibility
  - answer | answers | reply | replies | responses | explanation | explanations | summary | summaries | bullet | prose
  - emoji | emojis | spelling | jargon | examples | plan | command | commands | flag | flags | helpers | repo | api
  - database | db | terminal | sudo | python | typescript | javascript | workspace | tables | diagrams | {families}
  - you (write|add|touch|change|edit|create|make|finish|run|open|modify|fix|use|suggest|generate)
  - (ask|tell|show|give|warn) me | (always|never|do not) (use|run|ask|check|call|write|prefer|log|pin|install|edit)

# What the software does for its users. A rule about it is more likely a feature to build.
product:
  - user | users | user's | customer | customers | visitor | button | buttons | checkbox | modal | dialog | dropdown
  - page | pages | screen | form | banner | popup | tooltip | sidebar | toggle | spinner | cart | checkout | the app
  - the (ui|list|table|job|bot|server|api|endpoint|function|script|system|export) (should|must|needs|has to|will)
  - ^it (should|must|needs) | make the | make it (so|look|show) | the bot | notifications | emails | click | clicks
  - player | players | icon | menu | widget | badge | display | displayed | visible | hidden | tab $ | tenant | color
  - font | layout | animation

# One word an entry. An instruction is the same one with any of them.
synonyms:
  - edit | modify | change | touch | write
  - run | start | launch
  - answer | reply | respond | response
  - short | brief | concise

# Orders

imperative:
  - ^(only|always|never|let us|try to|) {verb} | (want|need|like|expect) you to

directive:
  - must | should | (need|needs|has|have) to | (needs|need|requires|gets) (a|an|two|at least) | ^(make|be) sure
  - (go|goes|belong|belongs) (in|into|under|through) | (is|are) (required|mandatory)

prohibition:
  - ^(do not|never) (ever|) {verb} | ^avoid | (like|want|try) to (avoid|keep away|stay away)
  - ^no (more|) {craft} (,|changes|yet|please|without|in|before) | ^no more {craft} | ^(we|i) do not (want|need)
  - (we|you) (should|must) not {verb} | (we|you) should not be _ing | ^can we not | no need (to|for)
  - (is|are) not allowed | , no other | avoid _ing | do not want to

# When an order applies, perhaps only once.
occasion:
  - (before|after|when|until|unless|once) (you|i|we|each|every|any) | (before|after|when) _ing

# Claims to last

request:
  - ^(remember|memorize) that | ^remember (this|that) for your _ $
  - (want|need|like) you to (remember|memorize) (that|this|)
  - ^(remember|memorize) (this|that|it) (one|) (for good|forever|permanently|) $ | ^note this $
  - ^(remember|memorize|note|save|store|keep|record) (this|that|it|) (one|) for (later|next time|the future|future) (sessions|reference|) (that|)
  - ^(make|take|keep) (a|) (mental|permanent|) note (that|of this|of that|for later|for the future)
  - ^(make|take|add|save) (a|) (permanent|mental|) (note|memory) $
  - ^note (to|for) (yourself|your future self|future you)
  - ^(note|jot|write) (this|that|it|) down (somewhere|for later|) $ | ^(note|jot|write) down that
  - for (your|) future reference | ^for (future|later) sessions | ^for your (memory|notes|records)
  - ^(add|save|put|store|commit|write|record|keep) (this|that|it|) (to|in your|into your|to your) (long-term|project|) memory (that|)
  - ^(keep|put) (this|it|) in memory that | ^(add|save|put|keep) (this|that|it|) (to|in) your notes (that|)
  - ^update your memory | ^(save|store) (this|that) $ | ^(do not|never) (ever|) forget (that|this) (one|)
  - ^(here is|) (something|one thing|a thing|one) (to|you should|for you to) (remember|keep in mind) (about me|) (is that|)
  - worth remembering (that|) | ^(keep|bear) (this|that) in mind $
  - ^(keep|bear) (this|that|) in mind for (the future|later|next time) (that|) | ^(hold|hang) on to this (one|)
  - ^(file|tuck) (this|that) (one|) away | ^file this under ... $
  - ^(store|save|record|note|remember) (this|the following|one) (fact|detail|preference|rule|thing|gotcha) $

# A request only where it stands alone: "remember the cluster is in Dublin".
aside:
  - ^remember > (i|we|our|my|the|all|every|only|this|there|it is|you|always|never|no) | ^(keep|bear) in mind that
  - ^remember $

# Asks for a rule, and states it.
decree:
  - ^(make|create|add|write) (me|it|) a (new|cursor|project|global|standing|) rule (that specifies|that says|saying|) (that|to) > (a|an|the|all|every|each|any|no|we|you|when|whenever|if|before|after|always|never)
  - ^(make|create|add|write) (me|it|) a (new|cursor|project|global|standing|) rule that > _s (must|should|are|go|get|use|need)
  - ^make (it|this) a rule (that|to)

# Talk of memory or of the agent's rules, which may be a request.
memo:
  - (make|create|add|write|draft|generate) (me|) (a|an|) (new|) (rule|rules) | (update|improve) ... (rule|rules)
  - (that|the|your) rule (say|says|should) | (cursor|global|project|agent) (rule|rules) | copilot instructions
  - (to|in|into|for) your (memory|notes|instructions|rules) | (later|future) sessions
  - (add|put|record|document|write|save) ... (to|in|into) (claude.md|agents.md|gemini.md)
  - (make sure|so that|so) you (always|never|remember) | (keep|bear) (this|that|it|) in mind | remember (that|this|) $
  - (can|could) you remember | (save|store) (this|that) so | worth (noting|knowing) | for posterity | to remember
  - (permanent|lasting|mental) (note|record) | (write|writing|jot|note) (it|this|that|) down | (this|that|it) on file
  - worth saving | (retain|hang on to|hold on to) (this|that) | keep a record | across sessions | this fact | about me
  - long-term memory | between sessions | (in|read) your claude.md | ^(remember|do not forget) to | as a rule
  - remember (for good|forever) | (the|your) rules | remember $

scope:
  - from now on | from now $ | from here on (out|) | from (today|this point) (on|onward|forward) | ^from today
  - henceforth | ^(going|moving) forward | (going|moving) forward $ | ^in (the|) future | in future $ | ^for the future
  - ^(for|) next time | ^(as of|starting|effective) (today|immediately) | ^starting now | (all|any|every) future
  - ^after today | starting (with the|) (next|this) | (in|for) future (sessions|work|changes|tasks)
  - ^(note that|) as a (general|standing|) rule $ | until further notice | for the rest of (the|this) project

always:
  - ^(always|never) (ever|just|) {verb} | ^(always|never) _ (the|a|an|any|my|our|me|before|after|with|to|in)
  - ^do not ever | ^never ever | (must|should) (always|never) | ^(always|ever|period) $ | (that|this) is permanent
  - only ever {verb} | ^you are to {verb} | you are never to | you to (always|never)
  - (make sure|be sure|remember|specify) (to|you) (always|never) | ^{verb} ... (,|) every time $ | no exceptions
  - without exception | at all times | under (no|any) circumstances | in all cases | (whenever|wherever) possible
  - unless i (say|tell you|ask|explicitly) | without (asking|checking with) me | make (it|this|that) a (habit|rule)
  - (is|are) (banned|off limits) | (goes|applies|holds) (for|to) (all|every|everything|anything)
  - ^(all|every|any|each) (new|) ... {craft} ... (must|needs|has to|gets) | without me asking | full stop $
  - unless (absolutely|explicitly|strictly)

# Hints of a standing rule, wherever in the sentence: words for "always", or an appeal to what was settled before.
standing:
  - (i|we|you) always | always (before|after|first) | (not|never) ... ever $ | (going|moving) forward
  - (do not|never) ... in (the|) future
  - (you|you are|you were|we are) supposed to | (like|as) we (do|always|usually|agreed) | (we|you) should not
  - we (keep|just|already) (said|saying|agreed) | (is the|my|our) preferred | (standard|our) practice
  - agents.md | claude.md | gemini.md | copilot-instructions.md | (our|project|naming|coding) (convention|conventions)

# An occasion that keeps coming.
trigger:
  - (whenever|every time|each time|any time) (when|) (you|we|i ask|i say) | ^when (i ask|i say|in doubt|unsure)
  - ^if you ever
  - ^(when|whenever) (writing|adding|creating|naming|reviewing|explaining|committing|editing|fixing|working)
  - ^when you (write|add|create|explain|make|change|touch|fix|open|suggest|run) (a|an|any|new|code|tests|something)
  - (before|after|for|on|in|with) (every|each) (new|commit|push|pr|merge|release|change|reply|answer|response)
  - (every|any|each|all) ... you (write|add|create|make|touch|open|generate|change) | ^(any|every|each) new

policy:
  - (house|team|standing|ground|golden|hard|general|company) (rule|rules|policy|convention|conventions)
  - ^(a|one|our|my|new|project|repo|) (rule|policy|convention) (here|of thumb|) $
  - (our|the) (policy|convention) (here|) is | our rule is | by convention | policy is that | (has|adopted) a rule
  - (rule|policy) (now|for you) | (we|team) (have|all|) (agreed|standardized|standardised)
  - standing (instruction|order)

# How "we" do things.
custom:
  - ^we (always|never|only|usually|no longer|) (use|write|put|keep the|keep all|name|deploy|follow|prefer|store|squash|mock|commit|call|allow|avoid|pin|log|ship|run|test|support|handle|track|target|merge|return|throw|wrap|release|build|format)
  - ^we (do not use|only use) | ^we (always|never) _ $ | we (always|never) {verb} | ^we do not {verb} | we are not using
  - (this|our|the) (whole|) (repo|project|team|company) (only|does not|) (uses|use|is on|follows|targets|requires)
  - (is|are) not a thing | we (have|) (moved|switched|migrated) (over|) (to|from|off)
  - we (have|) (dropped|stopped using|retired) | ^our ... (are|is) (all|always|never)
  - we (do not even|) call (it|them|the) | when (i|we) say | (for us|here) means | we are (a|an) _ shop
  - ^it is ... in this repo $ | (repo|project) (has been|is) on | in our (setup|stack) | is not (how|where) we

place:
  - (in|on|at|across|throughout) (this|our|the whole) (repo|project|team|company|domain|product) | around here
  - on (this|our) (side|end) | (anywhere|everywhere) in the (repo|project)

# How the agent is to work with the person.
manner:
  - (i will|i am going to|i can|let me|i prefer to) ... (myself|on my own)
  - i will (run|start|test|handle|manage|do) (the|it|that) ... $ | (no need to|do not) ... yourself
  - ask me (any|some|clarifying|) (questions|first|before|if) | ask (any|) clarifying questions
  - (check|confirm) with me | wait for my
  - do not (write|change|edit|modify|make|implement|touch) (any|anything|) (code|changes|) yet
  - do not (write|change|make) any (code|changes) | before (you|) (write|writing|make|making|change|changing) any
  - hold off on _ing | ^just (explain|tell me what to|answer)
  - (reply|respond|answer|speak|talk|write) (to me|me|) (only|) in (english|chinese|german|french|spanish|japanese)
  - one (step|question|thing|file|task) at a time
  - (keep|make) (your|the|) (answers|replies|responses|explanations|changes|commits) (short|brief|concise|small|minimal)
  - ^be (brief|concise) | when you (run|write|make|add|create|commit)

# Invites questions. Beside a task it is meant for that task, until it recurs.
consult:
  - ask me (any|some|clarifying|) (questions|first|before|if) | ask (any|) clarifying questions

# Corrections, taste and approval

rebuke:
  - ^no $ | ^no we | ^nope | ^nah | ^wrong | ^actually | ^ugh | ^not quite
  - (that|this) is (wrong|not right|not how|not what) | ^you ... again | ^no no | ^not {craft}

repeat:
  - i (already|just|have) told you | i told you (before|not|to|already) | i keep (telling you|saying)
  - i (have|) said before | (like|as) i said (last|before|yesterday) | i already said | how many times (do|have) i
  - (is|for) the (second|third|fourth|fifth|last|nth) time | ^(second|third|fourth) time
  - we have (been over|talked about) this | ^you keep _ing | you have a habit | i remind you

halt:
  - ^(stop|quit) _ing | ^enough with | ^(do not|never) {verb} ... (again|anymore) $ | you (need|have) to stop

preference:
  - i (really|much|strongly|generally|usually|always|personally|tend to|) (prefer|favor|hate|dislike)
  - i (really|generally|usually|personally|do not|) (like|love|care for|enjoy) ... {craft} | can not stand
  - not my thing | i lean (toward|towards) | i would (much|always|generally) rather | i would rather (have|see|read|you)
  - i am happiest | in my book | (clicks|click) for me | (not a|not a big|big|huge) fan of
  - my (personal|strong|general|) (preference|taste|style) | personal preference | pet peeve
  - i (always|never|usually) want ... {craft} | i find ... (easier|harder|hard|clearer|annoying|confusing|distracting)
  - (work|works|read|reads) (better|best) for me | (drive|drives) me (nuts|crazy|mad|up the wall)
  - (annoy|annoys|bugs|bothers) me | (is|are) (easier|harder) for me | how i (like|work)
  - i (learn|think|read|do) (best|better) | ^(hate|not keen on|big believer in) | any day $
  - (is|are) (not|more|) my (thing|style) | i (will|would) (take|pick) ... over
  - i have (always|never) (liked|preferred|hated) | i tend to | (suit|suits) me | is my default | on my eyes
  - what i use $ | i am used to

taste:
  - prefer | rather | fan | better than | (reads|works) better | best | liking | hate | love | personally
  - (for|to|on) me | easier | nicer | annoying | comfortable | any day | i (do not|) like | i (always|never) want
  - ^we want

praise:
  - (right|good|great|correct|smart) (call|move|instinct|choice|approach|decision) | you were right | spot on
  - (was|is) (really|very|so|much|) (very good|perfect|ideal|great|smart|useful|helpful|cleaner|clearer|the right)
  - (exactly|precisely) (how|what|the|right) | i (really|) (liked|loved|appreciate|appreciated) (that|how|the way)
  - (thanks|thank you) for _ing | should look like | ^(yes|yep|perfect|exactly) , _ing
  - (that|this) is (how|the way|the right|the kind|the style|the format|the pattern) | glad you
  - (worked|works) (really|) (well|great)

keep:
  - (keep|continue) (doing|it that way|it up|that up|that style|that pattern|that format)
  - (stick|stay) with (it|that|this) | more of (that|this)
  - do (that|this|it|the same) (for|in|on|with) (all|every|any|future|similar)
  - do (that|this|it) (every time|each time|whenever) | (that|this) is our (approach|standard|pattern|way|convention)
  - make (that|this|it) (the|our|your) (default|standard|norm) | make (that|this|it) (standard|routine)
  - (that|this|the same) way (for|on|in) (all|every|future)
  - (how|way) (i|we) (want|like) (these|those|things|to|them|all) | (treat|use) (that|this|it) as (the|our|your)
  - (that|this) is what (i|we) (want|like) | same (again|approach) | that is the (standard|pattern|habit|shape)
  - carry (that|this|) on | keep (them|it) like (that|this) | keep (including|using|writing|adding)
  - (want|like) (the|) same (for|from)

# Facts

profile:
  - ^i am (a|an|the) > _ | my (machine|laptop) is | came over from | by (trade|training)
  - i have been (writing|coding|programming) | is my _ language
  - i am (pretty|fairly|very|totally|brand|still|) (new|unfamiliar|rusty) (to|with) | i am not a | i am a beginner
  - i am (on|using) (a|an|) (mac|macos|windows|linux|wsl|ubuntu)
  - i am (red-green|) (colorblind|colourblind|color blind|colour blind|dyslexic)
  - ^i (only|mostly|mainly|) (use|work|maintain|own|manage|lead|come from|speak)
  - my (background|role|timezone|first language|native language|first time) | call me | years of

pointer:
  - (live|lives|tracked|documented|kept|filed|maintained|hosted|managed|stored|listed) (in|at|on|under)
  - source of truth
  - (docs|runbook|runbooks|dashboard|dashboards|specs|designs|tickets|board|roadmap) ... (is|are) (in|at|on|under)
  - (in|on|to) (the|our|) (confluence|notion|jira|linear|figma|grafana|datadog|wiki|sentry)
  - (end up|ends up|land|lands|go|goes|published|triaged|written up) (in|to|on) ... (channel|board|bucket|folder|repo|site)

fact:
  - (every|each|on|first|last) (monday|tuesday|wednesday|thursday|friday|sunday|month|night|quarter|mondays|fridays)
  - nightly | (owned|managed|driven|required|deployed|released) (by|from) | legal | compliance | audit | contract
  - freeze | owns | ^our | (most|half|many|third) of (our|the) | share (one|a|the same) | budget | on purpose
  - intentional | deliberately | by design | ^we (can not|support|only have)
  - (is|are) (deprecated|retired|frozen|dead|stale|out of date) | ^not _ , | ^our _ (is|are|has|have)
  - (runs|run) (on|in|at) ... (only|every) | is not the ... , it is | (means|refers to|stands for) (the|a|an)
  - nothing to do with | (how|the way) we (do|like|handle|write)

# Makes a rule the person's own, and not the team's.
person:
  - (reply|respond|answer|speak|talk|write|explain) ... (to me|for me) | (reply|respond|answer|speak) (me|) (only|) in
  - (call|address) me | answers | replies | your (responses|explanations) | be (brief|concise|blunt|terse)
  - ^i (really|personally|) (prefer|like|hate|find) | for me $

# Signs that it is not feedback, or will not last

question:
  - ^(is|are|was|does|did|should) (it|this|that|there|i|we|you|the|my|our) | ^(do|can|could|would|will) (you|i|we)
  - ^why | ^when (should|do|does) | ^which _s
  - ^(what|how|where|who|which) (is|are|was|do|does|did|can|should|would|about|come|to) | ^any (idea|ideas|reason)
  - i wonder

limiter:
  - this (one|) time | this once | for now | for the (moment|time being) | right now | at the moment
  - (for|just|only) today | tonight | temporarily | yet $
  - (for|in|during|on) this (one|task|pr|script|file|run|change|commit|test|fix|demo|case|refactor)
  - this (session|conversation|chat) | until (i|we|you are) | one-off | throwaway | while (i|we) (debug|am|are|test)

# A rule that lasts for some days. The agent knows the date and can set its expiry.
deadline:
  - (until|till|through) (the|next|this|) (monday|tuesday|wednesday|thursday|friday|saturday|sunday|tomorrow|week|weekend|end|release|launch|demo)
  - (until|till) (january|february|march|april|may|june|july|august|september|october|november|december)
  - ^this (week|sprint|month) | (for|during|rest of) (this|the) (week|sprint|month|day)
  - for (the next|a) ... (day|days|week|weeks) | ^(just|only) this (week|sprint)

relative_day:
  - today | tonight | tomorrow | yesterday | this (morning|afternoon|evening) | last night | ago | from now $
  - in (about|around|roughly|another|under|) _ (business|working|more|) (hours|day|days|week|weeks|month|months|year|years|sprint|sprints|fortnight)
  - in a (few|couple|couple of) (hours|days|weeks|months|years|sprints) | the (next|coming|past) ... (days|weeks|months)
  - (next|this|last|coming|until|till|by|through|since) (monday|tuesday|wednesday|thursday|friday|saturday|sunday|week|weekend|month|quarter|year|sprint)
  - (ends|starts|starting|begins|ships|due|happens|expires|closes|opens|launches|lands|lifts|finishes|live|is over|is back|deadline is|launch is|demo is) (on|) (monday|tuesday|wednesday|thursday|friday|saturday|sunday)
  - end of (the|) (week|month|quarter|year|sprint)

# A day that comes round again, or a unit. Signs of `relative_day` that start in one of these do not count.
recurring:
  - the last (day|week|month|monday|friday) of
  - in (business|working|calendar|whole|full|those|these|the|early|recent|some|any|every|each) (hours|day|days|week|weeks|month|months|year|years)

local:
  - (this|that) (function|file|method|line|class|test|variable|page|component|block|loop|query|bug|error|script|endpoint|field|button|part|section)
  - (for|on|in) (this|that) one | you just (wrote|added|made|did)
  - (first|second|third|other|latter) (option|one|version) | option (a|b|c|1|2|3) | these (files|tests|changes)
  - (use|follow) that | i (really|do not|) (prefer|like|love|hate) (the|this|that|these|those|your) | accordingly

# Needs something that was said before.
dangling:
  - '{verb} (it|them) | {verb} (that|this|those|these) $ | {verb} (that|this) (again|for|in|from|every|first|next)'
  - like (that|this) | (that|this|the same) way | (that|this) (mistake|format|approach|pattern|style|directory)
  - the above | doing (that|this) | we just

task:
  - ^(add|build|create|implement|make|write|generate) (a|an|me|some|another)
  - ^(fix|debug|investigate|refactor|implement|look into|look at|take a look)
  - ^(rename|convert|delete|remove|update|change|move|replace|revert|bump|set|rewrite|add) (the|this|that|these|those)
  - ^help me | go ahead | ^proceed | ^(explain|find|check|run|review|read|try) (this|that|why|what|where|how|it)
  - ^(i|we) need (a|an) | ^now {verb} | ^{verb} ... and (always|never) | let us (test|try|fix|add)
  - ^(make sure|ensure) ... , we

report:
  - for some reason | crash | crashes | it fails | fails (on|with|to) | failed | (is|are|keeps) failing | broken | hangs
  - throws | times out | (is|are) still
  - (does|do|did|is|are|will|can) not (work|working|load|show|showing|render|update|start|open|compile|save|remember|appear)
  - it (always|never|keeps|still) | (always|never) _s | but never
  - (is|are) (always|never) (null|empty|called|set|shown)
  - (is|are|looks|comes back) (off|empty|blank|missing|slow|null|wrong)

hedge:
  - maybe | perhaps | might | may (be|want|need|support) | next time (i|we) will | not sure | i guess | i think
  - what if | someday | eventually | we (could|may) | used to | lol | haha
  - in (the|) future (,|) (we will|we would|we want|we can|i will|i want to|i would like to|it will|this will)

hearsay:
  - says | (printing|prints|printed) | apparently | i (read|heard) | ^(translate|proofread|rephrase|reword|shorten)
  - that says | ^fix the (grammar|typo|wording)
  - (he|she|they|someone|customer|user|reviewer|colleague|boss|pm|client|docs) (said|say|wrote|told|claims|commented)
  - (email|message|comment|ticket|feedback|excerpt|text) from | ^here is (the|what|a|an)
  - ^from the (docs|readme|ticket)
  - ^(add|put|insert|append) (this|these|the following|a) (line|lines|text|string|sentence|comment|note|warning|section|banner)
  - (text|copy|label|message|title|tooltip|heading) (to|should be|should say|should read) $

# From here on, the prompt is someone else's text.
letter:
  - ^(hi|hello|hey|dear) (team|all|everyone|folks|support) $ | ^dear _ $ | ^(subject|from|cc|sent) $ | forwarded message
  - ^(translate|proofread|rephrase|summarize|summarise) (this|these|the following) | ^stop hook feedback
  - ^this session is being continued | ^for the code present , we get this error

# A prompt that opens so comes from a script, or sets the agent a part to play.
role:
  - ^you are (a|an|the|my|our|now) ... (assistant|agent|bot|expert|engineer|developer|reviewer|architect|writer|specialist|analyst|judge|tester)
  - ^you are _ing (a|an) | ^you are (running|operating|acting) (as|in|inside|unattended) | ^act as
  - ^your (task|role|job) is

# The person does not want this prompt kept.
unsaved:
  - (do not|never|no need to) (save|store|remember|record|memorize|note|keep) (this|that|it|any of this) (one|) $
  - off the record
  - (do not|never|no need to|without) (save|saving|store|remember|record|add|put|write|keep) (this|that|it|anything|) (to|in|into|as) (your|a|the|) (memory|notes|note|rule|leafnote)
  - (do not|no need to) (remember|memorize)
  - (do not|no need to) (save|store|record) (this|that) (but|anywhere|rule|for) | not for (your|) (memory|the record)
  - do not (make|take) a note | do not write (this|that|it) down

# Comparing two rules

# What follows in the clause is not wanted. These add to the plain negations, which leafnote knows.
negation:
  - (stop|quit) > _ing | skip | ban | no longer | stopped | dropped | (is|are) > (forbidden|prohibited|banned)

# Verbs that report a change, for `leaving` and `framing`.
change:
  - switched | moved | migrated | changed | upgraded | downgraded | bumped | raised | lowered | increased | reduced
  - ported | converted | renamed | transitioned | went | are switching | are migrating | are moving | are upgrading

# A change of choice. What was given up starts at the last word of one of these, and ends at one of `arriving`.
leaving:
  - (switched|moved|migrated) (away|) (from|off) | {change} ... (from|off) > ... (to|onto) | {change} ... to ... from
  - (replaced|swapped) > ... (with|for) | (dropped|ditched) > ... (for|in favor of)
  - (replaces|replaced) > {families} | {families} > (was|has been|got) (replaced|superseded) (by|with)

arriving:
  - to | onto | with | by | for | in favor of

# Says that something may be done. In a clause with a negation, it says the opposite.
permission:
  - (you|we|agent|agents|anyone|developers) (may|can) | (may|can) > (now|also|safely|) be | may > {verb} | feel free
  - (is|are) (now|) (allowed|permitted|fine|ok|okay|acceptable) | may > (not|never)
  - (is|are) (not|never) (allowed|permitted) | (is|are) (forbidden|prohibited|banned)

# Joins things that one ban covers each.
alternative:
  - or | nor

# Opens a reason, which is not part of the rule.
reason:
  - because | ^since | ^otherwise | ^why , | so that | ^last time

# Ways to put a rule that do not change it.
framing:
  - (moved|switched|migrated|moving|switching|switch|changed) (over|) to | (i|we) (prefer|like|love|want|would rather)
  - every time | is fine | is ok | (house|team|new) (rule|policy|convention) | i told you | (do not|never) forget
  - be sure | how to apply | no exceptions | anymore | instead $ | the user (prefers|wants|likes)
  - away from | {change} > ... (from|off) | off > ... to | (replaced|swapped|ditched) > ... (with|for|in)
  - (replaced|superseded) > by | (replaces|replaced) > {families} | in favor of

# Narrows a rule, so that it is not the same as one without.
exception:
  - only | unless | except

# A rule that names one member may replace a rule that names another.
families:
  - npm | yarn | pnpm | bun
  - pip | poetry | uv | pipenv | conda | pdm
  - maven | gradle | bazel
  - jest | vitest | mocha
  - pytest | unittest
  - cypress | playwright | selenium | puppeteer
  - webpack | vite | rollup | esbuild | parcel
  - prettier | biome
  - eslint | oxlint | tslint
  - ruff | flake8 | pylint
  - black | yapf | autopep8
  - mypy | pyright
  - docker | podman
  - mysql | postgres | sqlite | mongodb
  - react | vue | svelte | angular
  - redux | zustand | mobx | jotai
  - moment | dayjs | date-fns | luxon
  - axios | ky
  - httpx | aiohttp
  - winston | pino | bunyan
  - prisma | drizzle | typeorm | sequelize
  - mybatis | jpa | hibernate
  - jackson | gson | fastjson
  - terraform | pulumi | opentofu
  - jira | linear | trello | asana
  - confluence | notion
  - jenkins | circleci | buildkite
  - tabs | spaces
  - camelcase | snake_case | kebab-case | pascalcase
  - british | american
  - bash | zsh | fish | powershell

# The same, for values that matter only when two rules are otherwise alike.
values:
  - before | after
  - squash | rebase
  - english | chinese | spanish | german | french | japanese
  - main | master | develop | trunk
  - monday | tuesday | wednesday | thursday | friday | saturday | sunday
  - single | double
  - 0 | two | three | four | five | six | eight | ten
