# The phrases by which leafnote tells lasting feedback from the rest. docs/capture.md explains each key.
#
#   a | b     two phrases            (a|b|)  one of these, or nothing     {verb}  any phrase of that key
#   ^         head of a clause       $       end of a clause              ,       any clause mark
#   ...       a gap in the clause    _       any one word                 _ing    a word with that ending
#   a > b     a, where b follows

# Words

spellings:
  - don't=do not | dont=do not | doesn't=does not | doesnt=does not | didn't=did not | didnt=did not
  - isn't=is not | isnt=is not | aren't=are not | arent=are not | wasn't=was not | weren't=were not
  - can't=can not | cant=can not | cannot=can not | won't=will not | wont=will not | couldn't=could not
  - shouldn't=should not | shouldnt=should not | mustn't=must not | wouldn't=would not | haven't=have not
  - hasn't=has not | i'm=i am | im=i am | i've=i have | ive=i have | i'd=i would | i'll=i will
  - we're=we are | we've=we have | weve=we have | we'd=we would | we'll=we will | let's=let us | lets=let us
  - you're=you are | youre=you are | you've=you have | you'd=you would | you'll=you will | they're=they are
  - it's=it is | that's=that is | thats=that is | there's=there is | what's=what is | whats=what is
  - here's=here is | heres=here is | where's=where is | how's=how is | who's=who is
  - u=you | ur=your | pls=please | plz=please | w/o=without | b/c=because | bc=because | cuz=because | fwd=forward
  - remeber=remember | rember=remember | remmeber=remember | rememeber=remember | remembr=remember
  - alwyas=always | allways=always | alway=always | alwasy=always | nver=never | prefered=preferred | perfer=prefer
  - everytime=every time | anytime=any time | foward=forward | forwards=forward | onwards=onward | gotta=have to
  - repository=repo | code-base=codebase | monorepo=repo

verb:
  - add | address | alias | allow | annotate | answer | append | apply | ask | assert | assign | assume | attach | avoid
  - back | base | be | begin | branch | break | bring | build | bump | bundle | cache | call | capitalize | cast | catch
  - change | check | choose | cite | clean | close | comment | commit | compare | confirm | consult | convert | copy
  - cover | create | cut | declare | default | define | delete | deploy | describe | disable | do | document
  - double-check | drop | dump | edit | enable | end | ensure | escape | exclude | explain | export | expose | favor
  - favour | fetch | file | fill | finish | fix | flag | follow | force | force-push | format | generate | get | give
  - go | group | guess | hand-edit | handle | hard-code | hardcode | hold | ignore | implement | import | include
  - indent | inline | install | introduce | invent | keep | label | lead | leave | let | limit | link | lint | list
  - load | lock | log | look | make | mark | mention | merge | mix | mock | modify | move | mutate | name | notify
  - open | order | overwrite | pass | paste | pick | pin | ping | place | post | prefer | prefix | print | propose
  - provide | publish | pull | push | put | query | quote | raise | re-run | reach | read | rebase | rebuild | record
  - refactor | refer | reference | reformat | regenerate | release | rely | remind | remove | rename | replace | reply
  - report | request | rerun | reset | respond | restart | retry | return | reuse | revert | review | rewrite | round
  - run | sanitize | save | say | scope | search | send | separate | set | share | ship | show | sign | skip | sort
  - specify | spell | split | squash | stage | start | stash | state | stay | stick | store | strip | stub | suggest
  - summarise | summarize | suppress | swallow | switch | sync | tag | take | talk | target | tell | test | throw
  - touch | treat | trust | try | turn | type | update | upgrade | use | validate | verify | wait | warn | work | wrap
  - write | amend | apologize | apologise | bypass | silence | hand | route | point | hit | connect | kill | measure
  - seed | profile | benchmark | plot | train | scale | mount | provision | tear | spin | roll | gate | guard | inject | parse
  - serialize | encode | encrypt | hash | mask | redact | batch | paginate | index | join | filter | select | alert | pause | stop
  - clarify | number | highlight | quit | shorten | trim | compile | flash | emit | register | preserve | respect | honor | think

# Passed over at the head of a clause, and dropped from the start of a note.
filler:
  - ok | okay | so | oh | ah | hey | hmm | um | well $ | also | and | but | please | just | btw | by the way | fyi | ugh
  - actually | honestly | tbh | seriously | look $ | listen $ | again $ | anyway | then | yeah | yes | yep | yup | ps
  - no $ | nope | nah | one more thing | another thing | one thing $ | oh and | heads up | heads-up | important $
  - great $ | good $ | nice $ | perfect $ | cool $ | right $ | alright | dude | sigh | argh
  - side note | for the record | just so you know | for what it is worth | fwiw | sorry | lol | wait $ | kindly
  - (thanks|thank you) $ | (thanks|thank you) > (and|also|but|now|from) | so you know

# Opens a new clause without a mark.
joiner:
  - and | but | so | then | also

# Say nothing about the subject.
common:
  - a | an | the | this | that | these | those | it | its | they | them | their | there | here | i | me | my | we | us
  - our | you | your | is | are | was | were | be | been | being | am | do | does | did | doing | have | has | had
  - will | would | can | could | should | must | to | of | in | on | at | for | with | by | as | from | into | or | if
  - and | but | so | then | than | also | too | just | really | very | please | not | no | one | ones | thing | things
  - stuff | way | what | which | when | how | always | ever | again | all | any | every | each | some | like | use
  - never | stop | quit | avoid | keep | hate | love | anymore | remember | forget | right | good | great
  - uses | using | used | make sure | need | needs | want | now | ok | okay | thanks | time | exactly | same | about
  - up | out | prefer | only | sure | whenever | important | next | later | something | anything | everything

# Signs inside one of these do not count.
idiom:
  - never mind | better late than never | never say never | as always | like always | now or never | you never know
  - never (seen|heard|knew|thought|had|got|been|used to) | (thanks|thank you) again | try (it|that|) again
  - (run|do|check|test) (it|that|them|this|the tests|the build) again $ | no (worries|problem|rush|idea|luck|thanks)
  - (i|we) (can|could|do|did|will|just|now|still|vaguely|only|) (not|never|) (quite|) remember (that|to|)
  - (do|did|if) you (still|) remember (that|) | remember (me|when|how|what|where|which|why) | forget (it|about it)
  - (i|we) will keep (that|it|this) in mind | (in|for) the future $ , maybe | nothing wrong | what (is|went) wrong
  - i (like|love) (it|that|this) $ | keep (going|it short|it brief|me posted)
  - (good|nice|great) (catch|job|work|stuff) | i am (a bit|a little|a fan|on it|not sure|done|back)
  - stop (working|responding|loading) | all (good|green|set|done|right) | at all | that is all | first of all
  - we (do not|) have time | i hate to (say|ask|bother) | (date|time|timestamp|dates|is|are) in the future
  - (remember|persist) the (user|user's|last|selected|chosen) | we are (done|good|back|ready|close)
  - i (always|never|keep) (forget|forgetting|mix|get|remember) | any (idea|ideas|luck|thoughts|chance)
  - (we|you|i) (can|could) always
  - (always|never) (good|nice|fun|a pleasure|the way|gets old|ends) | long story short | rule (it|that|this) out
  - (going|moving) forward (with|to) | whenever you (want|like|can|are ready|get|have) | there (must|should|has to) be | (as of|from) this (week|sprint|month)
  - should (pass|work) (now|again) | (tests|build|ci) should pass | should (be green|be fine|be ok|be done|be there|be in|be enough) | stop (running|editing|trying|searching|looking|waiting|reading|thinking|digging|everything)
  - remember that ... (we had|from yesterday|from last|from earlier|you wrote|you fixed) | remember i (asked|told|said|mentioned)
  - never (do|doing|touching|trusting) ... again (lol|haha)
  - (never|not) a dull | not always | (almost|nearly) always | remember we (still|have to|need to) | note to self | (any|no) (idea|clue) (who|why|how|what)

# The trade: how code is written, checked, shipped and talked about.
craft:
  - commit | commits | committing | push | pushing | merge | merges | merging | rebase | rebasing | squash | branch
  - branches | pr | prs | pull request | pull requests | mr | review | reviews | diff | diffs | changelog | git | ci
  - test | tests | testing | mock | mocks | mocking | mocked | fixtures | assertions | coverage | lint | linter
  - formatter | formatting | reformatting | typecheck | comment | comments | docstring | docstrings | docs | jsdoc
  - documentation | readme | naming | names | variables | functions | classes | methods | modules | components | hooks
  - types | type hints | annotations | interfaces | enums | imports | exports | exceptions | error handling | logging
  - logger | logs | dependency | dependencies | packages | libraries | lockfile | migration | migrations | schema
  - sql | queries | endpoints | scripts | code | files | config | env vars | secrets | deploy | deploys | deploying
  - release | releases | prod | production | staging | main | master | refactor | refactors | refactoring | abstraction
  - abstractions | inheritance | composition | early returns | ternaries | loops | tabs | spaces | semicolons | quotes
  - indentation | style | camelcase | snake_case | kebab-case | answers | replies | responses | explanation
  - explanations | summary | summaries | summarizing | summarising | recap | preamble | bullet | bullets | prose
  - paragraphs | emoji | emojis | spelling | jargon | examples | plan | plans | command | commands | apologizing
  - apologising | (ask|asking|tell|telling|show|showing|give|giving|warn|ping) me | (check|confirm) with me | todos
  - let me know | flag | flags | helpers | constants | callbacks | async | one-liners | british | english | chinese
  - you (write|add|touch|change|edit|create|make|finish|run|open|modify|fix|use|suggest|generate) | {families}
  - repo | api | apis | variable | function | class | method | component | module | type | import | exception | script | query
  - endpoint | package | library | file | folder | directory | identifiers | constructors | arguments | parameters | signatures | generics
  - guard clause | guard clauses | conditionals | nesting | nested | regex | regexes | singletons | globals | decorators | lambdas | macros
  - comprehensions | closures | promises | pointers | unwraps | casts | stdlib | standard library | framework | frameworks | boilerplate
  - abbreviations | acronyms | analogies | metaphors | diagrams | tables | headings | markdown | snippet | snippets | example | answer | reply
  - terse | concise | verbose | tone | fluff | options | tradeoffs | trade-offs | questions | sources | units | timestamps | utc
  - notebook | notebooks | plots | charts | experiments | evals | benchmarks | datasets | pipeline | pipelines | helm | kubectl | manifests
  - dockerfile | dockerfiles | makefile | css | tailwind | yaml | json | shell | terminal | cli | sudo | database | db | orm | ticket | tickets
  - python | typescript | javascript | rust | java | kotlin | swift | golang | ruby | php | pandas | changes | edits | patch | patches | tdd
  - (always|never) (use|run|ask|check|call|import|write|add|include|prefer|log|return|validate|pin|install|edit|modify|delete|answer|reply|respond|explain|show)

# What the software does for its users. A rule about it is more likely a feature to build.
product:
  - (when|whenever|if|once) (someone|somebody|a user|a customer|a visitor|a player) _s
  - user | users | user's | customer | customers | visitor | visitors | button | checkbox | modal | dialog | dropdown
  - page | screen | form | banner | popup | tooltip | sidebar | toggle | spinner | toast | cart | checkout | the app
  - orders | invoices | the (ui|list|table|job|worker|bot|cron|server|api|endpoint|function|script|system|service) (should|must|needs|has to|will)
  - ^it (should|must|needs) | make (it|the) | so (that|) it (always|never) | notifications | emails | signups | clicks
  - guest | guests | admin | admins | player | players | members | subscribers | shoppers | navbar | badge | icon | menu | widget
  - the game | the device | the site | the player | logged in | logged out | onboarding | accounts | trial | be (shown|displayed|visible|hidden|redirected)
  - buttons | pages | dialogs | option $ | as an option

# Signs that something is meant to last

request:
  - ^(remember|note) (one|this one|one more|the following) (thing|rule|) $ | ^(save|store|keep) (this|that) somewhere (safe|permanent|) $
  - ^(keep|put|store|save|add|commit) (in|to|into) (your|) memory (that|) | worth (saving|keeping|noting) (this|that) $
  - ^(remember|memorize|memorise) (this|that|) (one|) (for good|forever|permanently|going forward|for next time|for later|for the future|) $
  - ^(remember|memorize|memorise) that | ^remember (for next time|for the future|for future sessions|for later|for good|going forward) (that|)
  - ^remember > (i|we|our|my)
  - (want|need|like) you to (remember|memorize|note|know) (that|this|) | (something|one|thing|things) to remember
  - ^(make|take) (a|) (mental|) note (that|of this|of that|for later|for next time|for the future) | ^(make|take) (a|) note $
  - ^note (to|for) (yourself|your future self|future you|the future|later|next time|future sessions|future reference) (that|)
  - ^(note|jot|write) (this|that|it|) down (somewhere|) (permanent|permanently|safe|for good|for later|for next time|) $ | ^(note|write|jot) down that | ^note this $ | for (future|your future) reference
  - ^(add|save|put|store|commit|write|record|log|stick|keep) (this|that|it|) (to|in your|into your|to your|in long-term|in project) (long-term|project|) memory (that|)
  - ^(add|save|put|store|write|record) (this|that|it|) (to|in|into) your notes (that|) | ^update your (memory|notes)
  - ^(save|store|keep|record|file|pin|log) (this|that|it) (one|away|) for (later|the future|next time|future|good) (sessions|reference|)
  - ^(save|store|record) (this|that) $ | ^(save|store) (this|that|) as a (memory|preference|rule) | ^file (this|that) away
  - ^(do not|never) (ever|) forget (that|this|this one) | ^(do not|never) (ever|) forget $ | ^for your (memory|notes|records)
  - worth remembering (that|) | ^for (future|later) sessions | ^so you (know|remember) (for|next) (time|next time|the future|later)
  - ^(remember|note|memorize) (this|that) for (me|later|next time|the future|future sessions|good) | ^(save|add|write) (a|this|) (memory|note) (that|for yourself)
  - ^(here is|) (something|a thing|one thing|one) (to|you should|for you to|worth) (remember|keep in mind|remembering|know for later)
  - ^(hold on|hang on) to this | ^for the long (term|run) $ | ^(permanent|lasting|long-term) (note|memory)
  - ^(something|one thing|a thing|one) to (hold on to|hang on to|keep|carry|note|save|store) ... $ | (remember|keep|save|hold on to) (this|that|it) (across|between|in future|in later) sessions
  - ^(save|note|record|store|remember) (this|that|it) so ... $ | ^(put|keep) (this|that|it) in your (notes|memory) (that|)
  - ^(one thing|something|a thing) to (bear|keep) in mind (from now on|going forward|for later|)
  - ^(make|take|keep|save|leave yourself) (a|) (permanent|lasting|mental|) note (of the fact|) that | ^(it is|) worth (noting|remembering) for (later|future|next) _ (that|)
  - ^remember for (all|any|every) future _ (that|) | ^(just|) so (it|this) sticks $
  - ^(keep|make|take|leave|add|save|store|create|write) (a|yourself a|this|) (permanent|lasting|mental|quick|new|) (note|record|memory|memo) (of this|of that|about me|about this|on this|for yourself|for later|for the future|) (somewhere|) $
  - ^(take|make|keep) a note about (me|my|us|our) | ^(store|save|record|note|remember|memorize|pin|keep|log) (the|this|one) (fact|detail|preference|rule|convention|lesson|gotcha) (that|) > (i|we|our|my|the|,)
  - ^(jot|write|note|put) (this|that|it|) down (somewhere|for later|for next time|for the future) (that|) | ^(do|) (write|jot|note) (it|this|that) down $ | ^worth (writing|jotting|noting) down
  - ^(keep|put|have) (this|that|it) on (file|record) | ^(tuck|stash|squirrel|lock|file|store) (this|that|it) (one|) away | ^(commit|burn|etch|engrave|drill|lock|get) (this|that|it) (to|in|into) (your|) (memory|head|brain)
  - ^(one|another|this one is|here is one|something|this is|this goes|that goes) (for|in|into) (the|your) (long-term|permanent|) (memory|notes|notebook|records|memory bank|memory banks)
  - ^(add|append) (this|that|) to what you (know|remember) | (carry|take) (this|that) (over|forward|with you) (to|into) (future|later|other|the next|every) | ^(do not|never) lose (this|that) $
  - (need|going to need|want) you to (retain|keep in mind|hold on to|hang on to) (that|this|) | ^(retain|internalize|internalise|bookmark) (this|that) (one|) $ | ^(memo|memory|for memory|to remember) $
  - ^(remember|note|know) (this|that|something|one thing|) about (me|us|this repo|this project|our) | ^remember (,|) (going forward|from now on|in future)
  - ^(put|keep|store|save) (this|that|it) in (your|) memory that | ^(keep|make) a (permanent|) (record|note) that | ^(hold|hang) on to (this|that) (one|) (for later|for next time|for the future|) $
  - ^(remember|note|record|save) (in|for|across) ... (sessions|session|chats|conversations) (that|) | ^(just|) so you know (for|next) ... $ | ^(remember|save|store|memorize) it $ | ^lock (this|that|it) in ... $
  - ^(keep|bear) (this|that|) in mind (for the future|for later|for next time|going forward) (that|) | ^(keep|bear) (this|that) in mind
  - ^(log|put|record|add|keep) (this|that) (in|to) your (project|) notes | ^(here is|) one to (keep|remember|save) for (later|the future|next time) | ^(remember|note|keep this) for (all|every|any) (our|) (chats|sessions|conversations)

# Talk of keeping something. It is a request where a colon follows: "file this under things to remember: ...".
memo:
  - to remember | to keep in mind | (in|to|into|for) your (memory|notes) | (this|that) in memory $ | (permanent|lasting|mental) note
  - worth (noting|knowing|keeping) | (later|future|other|next) (session|sessions|conversations|chats) | so (it|this|that) sticks
  - do not lose this | for posterity | for the long (run|term|haul) | for next time | (keep|save|hold on to) this $ | future you
  - (write|writing|jot|note|written) (it|this|that|) down | on (file|record) | memorize | memorise | (long-term|permanent|your) memory | for the record | about me
  - (not|never) (have to|need to|want to) (repeat|explain|tell you|say) | (across|between) (sessions|chats|conversations) | (remember|note|save|store|keep|record) (this|that) $

# A request only where a statement or a rule follows: "remember the cluster is in Dublin".
aside:
  - ^remember > (the|all|every|only|this repo|this project|there|it is|you|always|never|no) | ^remember > _s | ^do not forget > (the|we|our|i)
  - ^(keep|bear) in mind (that|)

# May be meant for this task alone.
reminder:
  - ^remember (to|not to) | ^remember | ^do not forget (to|) | ^reminder | ^note to self | ^note that | ^be aware | ^you should know

scope:
  - from now on | from now $ | from here on (out|in|) | from (today|this point|this day) (on|onward|forward) | henceforth
  - (going|moving) forward | ^in (the|) future | in future | in the future $ | ^for the future | ^from today
  - ^for next time | ^next time > (please|just|do not|and every|always) | ^next time > {verb} | next time $ | as of (today|now) | starting (today|now|this sprint|this week) | ever again
  - (in|for|on|across) (all|any|every|) future (sessions|session|work|changes|prs|commits|tasks|conversations|code)
  - (all|any|every) future | (every|each|any) session | as a (general|standing|) rule | until further notice
  - (in|for) (every|all) (future|later|subsequent) | ^(in|for) future (reference|) | for good $ | from this (commit|pr|release|sprint) (on|onward)
  - now (or|and) (later|in future|in the future) | ^from (now|here) (on|) out
  - ^after today | ^from (tomorrow|next week|next sprint) | (now|today) or in the future
  - from here $ | from (this|next) (week|month|quarter|sprint|release|version) (on|onward|) | (starting|beginning|effective|as of) (with|from|) (the|) (next|this) (week|month|quarter|sprint|release|pr|commit|one)
  - effective (immediately|today|now) | from (today|tomorrow) | hereafter | from this moment | for (all|the rest of) (time|our work|the project|this project) | (this|now) and (all|every) (later|subsequent) | from then on
  - for the rest of (the|this) project

# Looks ahead, perhaps only to the next step.
onward:
  - future | (next|later|subsequent|upcoming) (ones|time|prs|changes|tasks|work|sessions) | from here | (each|every) time | (for|on|in) (all|every|any|each) | the rest of them | permanently | for keeps | in general
  - (goes|applies|holds|stands) (for|to) (all|every|any|everything|anything|everyone|the whole) | (a|the|our|your) (habit|default|norm|standard|protocol|baseline|routine|rule|convention|template) | as (standard|default) | every one
  - (that|this|it) is permanent | across the (app|board|codebase) | everywhere

always:
  - ^(always|never) (ever|always|just|silently|blindly|directly|manually|) {verb} | ^(always|never) , (ever|always) | ^do not ever | ^never ever
  - ^(you|we) (should|must|need to|have to|are to) (always|never) | ^you (always|never) (need|have) to
  - (want|need|like|expect) you to (always|never) | (make sure|be sure) (to|you|that you) (always|never)
  - ^to (always|never) {verb} | ^(always|never) _ (the|a|an|any|all|my|our|your|me)
  - ^under no circumstances | ^{verb} ... , (always|every time) $
  - ^{verb} ... every (single|) time $ | ^(always|every time|ever) $ | ^(do not|no) ... ever $ | (is|are) (banned|forbidden|off limits|off-limits)
  - ^(default|stick) to ... unless | ^do not {verb} ... (without asking|without checking with me|unless i)
  - ^by default (,|) {verb} | unless i (say|tell you|ask|explicitly) | ^(do not|never) {verb} ... (under any|in any|anywhere) | ^at no point
  - ^make (it|this|that) a (habit|rule|point) (to|of) | ^get (in|into) the habit | ^(always|never) _ _ (before|after|without|unless|when)
  - ^(only|must|should) ever | you are (never|not|always) to | (must|should|may|shall) (never|always) | ^(do not|never) {verb} ... , (ever|period|full stop) $
  - make (it|this|that) a (habit|rule) | (goes|applies|holds|stands) (for|to) (all|every|any|everything|anything) | on no account
  - ^always _ (before|after|with|in|on|for|first)

# Makes an order hold without exception.
absolute:
  - no exceptions | without exception | at all times | under any circumstances | no matter what | full stop | ^period $ | every single time
  - ^ever $ | by default | in all cases | ^as a habit | every time $ | each time $ | and every time
  - ^always $ | (whenever|wherever|where) possible | (in|for|of|on) every (response|reply|answer|message)
  - without (me|my) (asking|having to ask) | without (being asked|fail) | across the board | no ifs | not even (for|in|at|on|if|when) | (however|no matter how) (small|trivial|tiny|minor)

# A subject that is a whole class of things.
universal:
  - ^(all|every|any|each) (new|) _ | ^new _s | ^(anything|everything|nothing) | ^{craft} > (must|always|never|should always|should never|should not|should only)
  - ^(make sure|ensure|be sure) (that|) > (every|all|any|each) new

# An occasion that keeps coming.
trigger:
  - (whenever|every time|each time|any time) (you|we|i ask|i say|i paste|i give|there is|possible|a new)
  - ^when (i ask|i say|i paste|i tell|i give) | ^(when|whenever) (writing|adding|creating|naming|reviewing|explaining|committing|making|editing|changing|touching|fixing|answering|opening|designing|refactoring|generating|suggesting|proposing|working)
  - ^when you (write|add|create|name|review|explain|make|edit|change|touch|fix|open|generate|suggest|propose|give|show) (a|an|any|new|me|code|tests|anything|something)
  - ^if you ever | ^when in doubt | ^if in doubt | (before|after) (every|each|any) (commit|push|pr|merge|release|deploy|change|edit|migration)
  - (every|any|each|all) (new|) ... you (write|add|create|make|touch|open|generate|change|give) | (anything|everything|whatever) you
  - (for|on|in|with) (every|each) (new|commit|pr|change|release|reply|answer|response|message|bug fix)
  - (any|every|each) (one|ones) you | (for|on|in) (any|every) ... you | ^(any|every|each) new | ^(if|when) (unsure|you are unsure|you are not sure|something is unclear) | ^before you (ever|commit|push|merge|delete|touch|install|add) (a|an|any|anything)

# An occasion that may come only once.
occasion:
  - ^(when|before|after|if) you | ^when _ing | before _ing | (before|after) (every|each|any) | ^next time

policy:
  - (house|team|standing|ground|golden|hard|general|company|firm) (rule|rules|policy|convention|conventions)
  - (new|project|repo|our|my) (rule|rules|policy|convention|conventions) $ | (new|our|my) (rule|policy|convention) (is|for|here|as of|from)
  - ^(here is|) (a|one|another|) (rule|policy|convention) (of thumb|here|for you|) $ | (the|our) (rule|convention|policy|standard|norm|practice) (here|) is
  - by convention | (we|team|we have|we all|we just) (agreed|decided|settled on|standardized|standardised) | standing (instruction|order)
  - (is|it is) (a|the|our) (rule|policy|convention) | non-negotiable | style guide (requires|forbids)
  - ^(department|org|security|engineering|review|release|my one|one) (rule|policy) | ^(rules|conventions|ground rules) $
  - let us (agree|standardize|standardise|adopt) | (make|making) (it|this|that) (official|policy|a policy)
  - (has|have|there is|got) a (rule|policy|convention) | (has|have) (ruled|mandated|decreed) | house style | (standing|blanket|permanent) (request|preference|ask) | (is|as) (our|team|company) (policy|protocol|practice)
  - as a matter of (policy|course|principle|habit) | (now|officially) (requires|mandates|forbids|bans)

# How "we" do things.
custom:
  - ^we (always|never|only|usually|generally|normally|typically|all|do not|do not ever|no longer|just|now|still|) (use|write|put|keep|name|prefix|deploy|follow|prefer|store|squash|rebase|mock|commit|call|allow|avoid|track|pin|log|indent|handle|ship|release|test|run|support|target|wrap|throw|return|merge|push|edit|branch|tag|format|build|version|manage|treat|pass|stick)
  - ^we (always|never|do not ever) (add|create|document|review|sign|validate|hardcode|force-push|modify|delete|touch|import|export|expose|prefix|declare|define|inject|generate|split|open|catch|swallow|mix|rely) | ^we do not do | ^we are (on|using|not using)
  - we (use|do not use|never use|only use|always use) | (how|the way) we (do|like|handle|write|name)
  - (this|our|the) (whole|entire|) (repo|codebase|project|team|company|org|shop|stack) (only|always|never|does not|) (uses|use|is on|runs on|follows|targets|prefers|requires|avoids|bans|allows|is all|is strictly)
  - ^our ... (are|is) (all|always|never) | ^our ... (use|uses|go|goes|follow|follows) | (is|are) not (a thing|allowed|used|how we)
  - ^everything (here|) (is|goes|uses) | ^(we|we have) (moved|switched|migrated|dropped|stopped|replaced|retired|ditched)
  - (this|our|the) (repo|codebase|project|team) (has been|is|moved|switched) (on|to) | in our (setup|stack|case|architecture)
  - ^we do not ... here $
  - we are (a|an) _ (shop|house|team) | (in|on|at) (our|this) (shop|place|company|team) (,|) we | ^we _ ... (here|around here) $ | (is|are) not (where|how|what) we | ^our _ (are|is) (using|written|named)
  - ^we (do not|never) (have|need|want|run|do) {families} | ^it is ... (here|in this|on our|for us) | (at|in) this (company|shop|team|place) | ^we (wait|go|do|work|read|load|send|file|inject|validate|count) (on|in|with|through|via|by|from|everything|all)
  - our (way|approach|practice) is
  - this is (a|an) _ (codebase|repo|project|shop)

place:
  - (in|for|on|across|throughout) (this|our|the whole|the entire) (repo|codebase|project|team|company|org|shop|code base)
  - (in|on) my (projects|repos|code|team) | around here | in our (domain|code|system|world|stack) | repo-wide | project-wide
  - (across|throughout|anywhere in|everywhere in) the (repo|codebase|project)
  - (in|throughout|across) this (app|service|product|library|package|monolith|stack|game|firmware) | on our (machines|team|side|end) | (throughout|across) the (whole|entire) | on this team

general:
  - in general | generally | as a rule | by default | usually | typically | normally | everywhere | anywhere | personally
  - (all|any|every) _ | anything | everything | across the board | always | never | whenever | tend to | how i work
  - (these|those|such) (kinds|sorts|kind|sort) of | similar | like (this|these) | in (any|every) language | for me

# Signs of an order

imperative:
  - ^{verb} | ^(do not|only|always|never|let us|let us not|try to) {verb} | (want|need|like|expect) you to | ^i want
  - ^(i would like|i need|i expect) (all|every|any)

directive:
  - must | should | (need|needs|has|have|got) to | (needs|need|requires|require|gets|get) (a|an|two|at least|its)
  - ^do not {verb} | ^avoid | ^make sure | ^be sure | ^only {verb} | (is|are) (required|mandatory|not allowed)
  - ^no (more|) _s | ^no more | (go|goes|belong|belongs) (in|into|under|through|beside|next to|behind|on|to) | only $
  - (told|asked|said) (you|) (not|never|) to {verb} | may not | not allowed
  - ^no {craft}
  - ^no _ _s

# An order put as a question.
polite:
  - ^(can|could) we (please|) | ^i would (like|appreciate it if) you (to|)
  - ^(can|could|will) you (please|) | ^would you (please|mind)

# Signs of a correction

rebuke:
  - ^no $ | ^no (no|we) | ^nope | ^nah | ^wrong | ^actually | ^ugh | ^argh | ^not (quite|like that) | ^incorrect | ^correction
  - (that|this|it) is (wrong|not right|not how|not what|incorrect|outdated|the old) | ^you ... again | ^again $
  - you (misunderstood|got it wrong|have it backwards|used|assumed) | why (did|are|would) you | ^hold on | ^wait $
  - you are (looking|using|editing|reading) ... (wrong|old) | ^not true | ^that is not
  - (have|got) it (backwards|wrong|reversed) | (is|are) (out of date|outdated|stale|dead)
  - ^no (that|it|this) is | the old way
  - ^{craft} _ again $ | ^{craft} again $ | ^not {craft}

repeat:
  - i (already|just|) (told you|have told you|keep telling you|keep saying|said before) | i already said
  - how many times | (second|third|fourth|fifth|last|nth|umpteenth|2nd|3rd|hundredth) time (i|you|now|today|this)
  - (is|for) the (second|third|fourth|fifth|last|nth|umpteenth|2nd|3rd|hundredth) time | ^(once|yet) again | as i (said|told you) before
  - we (have|) (been over|talked about|went over|discussed) this | (tired|sick) of | you did it again
  - ^again with | i (already|) asked you (not|to stop|before)
  - i have (said|mentioned|explained) (this|it|that) (before|already)
  - you have a (habit|tendency) | (every|each) (single|) time you ... , i | (cut|knock) (it|that) (out|off) | ^{craft} again $
  - i have told you
  - (like|as) i (said|mentioned|told you) (last|yesterday|earlier|before|already)
  - you keep | ^you always

halt:
  - ^(stop|quit) _ing | ^(do not|never) ... (again|anymore|any more) $ | ^no more _ | ^enough with | you (need|have) to stop
  - ^do not keep _ing | ^(cut|drop|lose) the (preamble|fluff|apologies|flattery|filler)

contrast:
  - instead | rather than | ^not _ | only $ | never | as opposed to | ^no _ _
  - ^not like

change:
  - (we|we have|team) (just|) (moved|switched|migrated|changed|upgraded) (over|) (to|from|off|away) | no longer (use|used|support|supported|maintained)
  - we (have|) (dropped|stopped using|replaced|retired|ditched|deprecated) | (is|are|was|got|been) (deprecated|retired|replaced|superseded|decommissioned|obsolete|frozen)
  - (use|uses|using|live|lives) ... (now|these days|nowadays|anymore) $
  - we (left|abandoned|quit|killed|removed|got rid of|gave up on|came off|went off) ... (ago|last year|last month|last quarter|back) | (was|were|got|been) (abandoned|archived|shut down|sunset|phased out|dropped|killed off)
  - (moved|migrated|switched) (to|over to) ... (ago|last year|last month|last quarter|in the spring|a while back)

definition:
  - (means|refers to|stands for) (the|a|an) | when (i|we) say | we call (it|them|that|those|these|the|a) | (is|are) called
  - what we call | (is|are) our (word|term|name) for
  - for us (,|) (a|an|the) | is not what ... (is|means)
  - (for us|here|at this company|in our world) (is|means) (a|an|the) | (here|company|us|team|domain|project|codebase) means | by ... (we|i) mean | nothing to do with

# Signs of taste and approval

preference:
  - i (really|much|strongly|generally|usually|always|personally|just|do|still|would much|would always|would generally|tend to|also|) (prefer|favor|favour)
  - i (really|generally|usually|always|personally|just|absolutely|kind of|) (like|love|hate|dislike|despise|detest|loathe)
  - i (really|just|) (do not|never) (really|) (like|care for|care about|enjoy|want to see|read|ever want) | i can not stand
  - i would (much|always|generally|usually) rather | i would rather ... than | i would rather (have|see|read|you) | (not|never been) (a|a big|a huge) fan of | (big|huge) fan of | i am a fan of
  - my (personal|strong|general|) (preference|style|taste|habit|pet peeve) | personal preference | pet peeve | ^prefer
  - i find ... (easier|harder|hard|easy|clearer|annoying|confusing|distracting|noisy|unreadable|useless|more|less)
  - (work|works|read|reads) (better|best) for me | (drive|drives) me (nuts|crazy|mad|up the wall) | (annoy|annoys|bug|bugs|irritates|bother|bothers) me
  - i (always|never|usually|generally) want | (is|are) (easier|harder) for me | i am (allergic to|partial to|picky about) | how i (like|work)
  - i (learn|think|read|understand|work) (best|better|faster) | what i (use|am used to) $ | i appreciate | i value
  - ^(can not stand|hate|not keen on|no fan of|big believer in) | i am (a|an|more of a) ... (person|guy|girl|gal) | any day $ | (do|does) not do much for me
  - i am not (keen|big) on | i (have|got) (no patience|a soft spot|a strong preference) | i (tend|like) to | i (always|usually) (write|use|go with|read|review)
  - (is|are) (my|not my) (thing|style|jam|preference) | in my book | (read|reads|look|looks) better than
  - i would (always|usually|generally) (pick|choose|take|go) | (make|makes) my (eyes|head|skin) | i (really|) do not need ... (every|each|all the time)
  - (is|are) (easier|nicer|simpler) to (read|follow|review|scan) $ | i (respond|do) (better|well) (to|with) | (suit|suits) me | i lean (toward|towards)
  - given (the|a) choice | i (will|would) take ... over | give me ... over | i am (happiest|happier|most comfortable|more comfortable) | (is|are) my (default|go-to|pick|favorite|favourite|first choice)
  - (easier|harder|easy|hard) on (my|the) (eyes|brain) | (rub|rubs|rubbed) me the wrong way | (make|makes) me (itch|twitch|cringe|wince|nervous|uneasy) | (click|clicks|land|lands|stick|sticks) (for|with) me
  - i have (always|never) (liked|preferred|hated|disliked|loved|trusted|been keen) | i am (a sucker|not one|all) for | (is|are) (lost|wasted) on me | my (cup of tea|kind of)

# Liking and disliking, whoever does it and for however long.
taste:
  - prefer | prefers | preferred | rather | fan | fond | keen | hate | dislike | love | enjoy | favorite | favourite | i like | personally | (for|to|on|with) me | my (eyes|brain|head|taste|liking)
  - easier | clearer | cleaner | nicer | readable | annoying | noise | noisy | clutter | tiring | ugly | beat | beats | (over|than) _ any | comfortable | happiest | put me off | puts me off | patience
  - (help|helps|suit|suits|serve|serves) me | my (view|opinion|philosophy)

praise:
  - (right|good|great|correct|smart|nice) (call|move|instinct|choice|approach|decision|thinking|idea|judgment|pattern)
  - you were right | (exactly|just|precisely) (how|what|the way|the kind|the level|right) | (was|is) (spot on|perfect|ideal|great|right|correct)
  - i (really|) (like|liked|love|loved|appreciate|appreciated) (that|how|the way) | glad you | (worked|works) (really|) (well|great)
  - (that|this) is (how|the way|the right|the kind|the style|the format|the level|the pattern)
  - (thanks|thank you) for _ing | is (what|how) ... should (look|be) | ^(love|loved|liked|good|nice) (that|how|the way)
  - (was|is|were) (really|very|super|so|much|) (useful|helpful|cleaner|clearer|better|smart|clever|what i wanted) | nailed it | (good|smart|nice|right) (of you|that you|to)
  - (are|were) (great|perfect|ideal|spot on) | saved (us|me) | (clearly|definitely|much|way) better | paid off | ^exactly right
  - (won|winning) me over | (grown|grew|growing) on me | i (liked|loved|appreciated|enjoyed) | (is|was) (very|really|so) (good|nice|clear|neat) | (was|is) (smart|wise|clever|sensible|neat|excellent|brilliant|a good|the right|a nice touch)
  - (right|good) (attitude|habit|level|balance|amount|way|shape|size|touch) | (is|are) (the|just the|exactly the) _ (i|we) (want|like|need) | (is|just) how it should be | well (done|judged|spotted) | you (got|have got|understood|have understood) (it|how)
  - (great|nice|good|lovely) touch | i am (sold|convinced|converted) | this is what i mean

# Agreement, which makes praise of a "keep doing that" and nothing by itself.
assent:
  - ^(yes|yep|yeah|yup|perfect|exactly|good|great|nice|excellent|lovely|brilliant|agreed) $

keep:
  - (keep|continue|carry on) (doing|writing|using|with that|it that way|it up|that up|that style|that pattern|to that|this up|that habit|that format)
  - (stick|stay) (with|to) (it|that|this) | do (that|this|it|the same) (for|in|on|with) (all|every|any|future|similar)
  - do (that|this|it|the same) (way|) (again next|every time|each time|always|whenever|going forward|from now on) | more of (that|this)
  - (that|this) is our (approach|standard|pattern|way|convention|default) | make (that|this|it) (the|our|your|a) (default|standard|norm|habit|convention|pattern)
  - (how|way) (i|we) (want|like) (these|those|it done|things|to|them|all|my|our) | same (approach|way|pattern|style|thing) (for|next|every|whenever)
  - (that|this) is (exactly|) (how|the way) (we|i) | (as|is) (the|our) (template|model|standard) for
  - keep (including|adding|putting|giving|showing|listing|asking|checking|flagging|splitting|structuring|following|making|running|explaining)
  - do (that|this|it) (that|this) way | (that|this) is (the|our) (pattern|way|style|format|approach|structure|model|bar|template) (for|to|i|we)
  - is (exactly|) how ... should | (use|follow|repeat|reuse|apply) (that|this|the same) (pattern|approach|style|format|structure|layout) (for|in|on|everywhere|whenever)
  - ^(same|likewise) for (all|every|any|future) | let us (keep|make) (that|this|it) (as|the|our|a)
  - (stay|stick|continue|go) with (it|that|this) for (all|every|any|future) | same again | keep (them|it|these|those|things) (like|that way|this way)
  - (make|is|be|become|becomes) (that|this|it|) (our|the|) standard practice | what (i|we) (want|expect|like) (from|for|in|on) (all|every|any|our|future)
  - keep _ing (like|that way|this way|it that way)
  - (carry|keep) (that|this|it) (on|up|going|coming) | (carry on|continue|keep on) _ing | (continue|carry on|go on) (in|like|with) (this|that) | (treat|adopt|take|consider|use) (that|this|it) as (the|our|your|a)
  - (aim for|apply|copy|repeat|replicate|mirror) (it|this|that) (to|for|in|on|across|each|every) | make (that|this|it) (the|our|your|a) _ (standard|style|default|pattern) | do not (go back|lose that|drop that|stop doing)
  - (that|this) is (the|a|exactly the) (habit|behaviour|behavior|attitude|standard|level|instinct) | (that|this) is what (i|we) (want|like|expect) | i (would like|want) (that|this|the same) (on|for|in|with) (all|every|each|any)
  - (all|every|future) ... (like that|like this|that way|this way|the same way) $ | (future|later|other) ... (can|should) (copy|follow|match|look like) | the (norm|house style)
  - (like|want) (that|this|it) to (continue|stay|stick) | the same (standard|bar|treatment) | ^keep _ing (that|this|those|these|them|it)
  - make (that|this|it) (routine|standard|permanent|policy|stick) | consider (that|this|it) (standing|permanent|policy)

# Signs of a fact worth keeping

profile:
  - ^i am (a|an|the|mostly a|mainly a) | ^i am (pretty|fairly|very|totally|brand|completely|still|) (new|unfamiliar|rusty|junior|senior) (to|with|on|here|at)
  - ^i am (on|using|running) (a|an|) (mac|macos|windows|linux|wsl|ubuntu|arch|nixos|macbook|m1|m2) | ^i am (based|located|learning|responsible|in charge)
  - i am (red-green|) (colorblind|colourblind|color-blind|colour-blind|color blind|colour blind|dyslexic|blind|deaf|not a)
  - ^i (only|mostly|mainly|usually|) (use|work|maintain|own|manage|lead|come from|speak|code in|develop|live in|review|teach)
  - my (background|role|job|timezone|time zone|name|first language|native language|editor|shell|pronouns|day job) | call me
  - (years|decade) (of|in|with|doing|writing) | my first (time|job|week|project) | i have (never|not) (used|written|touched|worked)
  - i have been (writing|doing|using|coding|programming) | i (do not|barely|hardly) know (any|much) | i (do not|) have (no|) (admin|sudo|root|access|adhd|rsi|dyslexia)
  - i (came|come|moved|switched) (over|) from | is my (first|second|third|native) language | ^i am (the|our) only | i am self-taught
  - by (trade|training|background|profession) | ^(came|coming) (over|) from | self-taught | (new|foreign|foggy|unfamiliar|greek) (to|for) me | my (machine|laptop|setup|team) (is|has|runs) | i (dictate|picked up|studied|graduated)

pointer:
  - (live|lives|tracked|documented|kept|filed|maintained|hosted|described|recorded) (in|at|on|under)
  - (docs|documentation|runbook|runbooks|dashboard|dashboards|specs|spec|designs|tickets|diagrams|board|roadmap|contracts|notes) ... (is|are) (in|at|on|under)
  - source of truth | (is|are) (all|) (in|on) (the|our|) (confluence|notion|jira|linear|figma|grafana|datadog|wiki|sentry|drive|handbook)
  - (end up|ends up|managed|defined|stored|collected|logged|listed) (in|at|on|under) | (can be found|you will find|you can find)
  - the (real|current|actual|canonical|official) ... (is|are) (in|at|on|under)
  - (land|lands|go|goes|come|comes|sit|sits|triaged|published|archived|posted|written up) (in|to|on|from|under|at) ... (channel|board|bucket|folder|project|repo|space|drive|wiki|site|dashboard)
  - sentry | grafana | datadog | confluence | notion | figma | miro | airtable | crowdin | pagerduty | sharepoint | zendesk

fact:
  - (every|each|on) (monday|tuesday|wednesday|thursday|friday|saturday|sunday|week|month|night|quarter|mondays|fridays|weekends) | nightly
  - (owned|managed|maintained|driven|required|generated) by | (legal|compliance|audit|gdpr|hipaa|sla|contract) | (code|merge|release) freeze
  - ^our | (on purpose|intentional|intentionally|deliberate|deliberately|by design) | deadline | (deployed|released|built|shipped) from
  - ^we (have|only have|can not|are|support|still) | owns | air-gapped | in production | for historical reasons
  - (most|half|all|many|some|a third) (of|) our | (our|the) (users|customers|clients|staff|players) (are|use|have) | budget | contractually | regulator | auditors | fiscal

reason:
  - because | ^since | ^otherwise | ^or else | that is why | ^the reason | ^last time | ^why , | so that | ^it (breaks|causes|makes|hid|broke)

# Says how things are, rather than what happened or what to do.
stative:
  - is | are | has | have | am | was | were | only | all | never | can not | will not | uses | runs | needs | share | shares | means | came

# The speaker, or the speaker's team.
personal:
  - i | my | me | we | our | us

# Signs that it is not feedback, or will not last

question:
  - ^how (many|much|long|often|big|fast|old|far)
  - ^(is|are|was|were|does|did|should|shall|am) (it|this|that|there|i|we|you|the|they|these|those|my|our)
  - ^(do|can|could|would|will|have) (you|i|we) | ^(any idea|wondering|i wonder|i am wondering|curious|not sure if) | ^why
  - thoughts $ | ^(true|right|correct) or
  - ^(what|why|how|where|who|when) (is|are|was|were|do|does|did|can|could|should|would|will|have|has|about|come|to|happens)
  - ^(which|what) _ (are|do|does|should|can|would) | ^what _ is | ^which (one|of) | ^does _ | ^is _ (a|an|the|still|really|better|faster|ok|safe|worth)
  - ^(would|do) you (recommend|suggest|think|say|prefer|know|reckon) | ^(explain|tell me|remind me) (why|what|how|whether|if|when|where) | or not $
  - ^(do|does) _s (have to|need|get|still|always)

limiter:
  - this (one|) time | (just|) this once | for now | for the (moment|time being) | right now | at the moment | (just|only) today | tonight
  - for today | ^today > (i|we|just|let us|only) | (by|due|done|ship|out|it|this) today | temporarily | yet $ | for (this|that) (one|task|pr|script|file|run|change|commit|test|page|ticket|fix|demo|session|case|function|makefile|endpoint|component|query|feature|bug|build|deploy|experiment|step|branch|release|refactor|migration|repro|review)
  - (in|during) this (one|session|pr|task|conversation|chat|case|instance|run|change|refactor) | (the rest of|) this (session|conversation|chat|afternoon)
  - until (i|we|the|it|tomorrow) (have|am|say|get|finish|are|confirm) | for a (sec|second|minute|bit|moment) | one-off | throwaway | just here | only here
  - while (i|we) (debug|am|are|test|check) | (when|once|after) you are (done|finished) | (tomorrow|in a minute) | on this one
  - this (week|morning|evening) | in _ minutes | (we|i) still (need|have) to | (i am|someone is|somebody is|they are) (still|currently|) (editing|restoring|testing|debugging|running|deploying|using it|working on)
  - should ... now $ | ^then (push|commit|merge|run|deploy)
  - for this (message|reply|answer|particular|specific|hotfix|repro|spike) | (this|that) one (file|time|case|only) | (before|after) (lunch|standup|the demo|the meeting) | (the|these) next (few|two|three|couple) | as is
  - (have|has) not _ yet

# Points at one thing on the screen.
local:
  - (this|that) (function|file|method|line|class|test|variable|page|component|block|loop|query|bug|error|script|endpoint|branch|field|button|screen|pr|commit|diff|snippet|part|bit|section|handler|helper|call|table|column)
  - you just (wrote|added|made|changed|created|did) | (first|second|third|last|other|former|latter|previous) (option|one|version|variant|design|draft)
  - option (a|b|c|1|2|3|one|two) | (line|lines) (above|below) | on line | accordingly | i (really|do not|) (prefer|like|love|hate) (the|this|that|your|these|those|how) | these (two|three|files|tests|changes)
  - this one | that one | the _ one | for this _ $
  - ^(do not|never) (touch|change|modify|edit) (the|anything) ... (while|as part)
  - the other _ | you are (writing|adding|building|working on) | (after|with) (that|this) change | all the (other|remaining) | the (remaining|rest of the)

# Stands for something said earlier.
dangling:
  - (do|doing) so | {verb} (it|them)
  - (do|doing|did|use|using|touch|say|try|avoid|skip|run|change|make|write|keep|prefer|hate|want|handle|fix|add|follow|with|of|to|remove|revert) (that|this|those|these) (again|anymore|one|for|in|from|every|going|up|first|instead|please|here|without|before|approach|pattern|style|format|kind|sort)
  - (do|doing|did|use|using|touch|say|try|avoid|skip|run|change|make|write|keep|prefer|hate|want|handle|fix|add|follow|with|of|to|remove|revert) (that|this|those|these) $
  - like (that|this|so) | (that|this|the same) way | the same (thing|mistake|) $ | (that|this) mistake | what (i|you|we) (just|) (said|did|told|discussed)
  - ^(that|this|it) (is|was) (exactly|just|) (how|the|what|our|not how|perfect|great) | the above | (from|as) (above|earlier|before) $ | (go|put|look|push|write|anything|it) (in|) there $
  - (doing|did|using|like|hate|want|with) (it|them) > (again|from|in|going|,|every|anymore) | (doing|did|using|like|hate|want|with) (it|them) $

# The work of the moment.
task:
  - ^(add|build|create|implement|make|write|generate) (a|an|me|the|some|another) | ^(fix|debug|investigate|refactor|implement|figure out|look into|look at|take a look)
  - ^(rename|convert|delete|remove|update|change|move|replace|revert|undo|bump|set|rewrite|redo|port|migrate|extract|swap|finish|wire|clean up) (the|this|that|it|these|those|them|accordingly|all)
  - ^(explain|find|show me|check|run|review|open|read|rerun|try) (this|that|why|what|where|how|it) | ^help me | ^go ahead | ^i need (a|an) | ^we need (a|an|to)
  - ^(have|let|get) the _ (remember|always|show|keep|save) | ^{verb} ... and (see|tell me|check) (if|what|where|why|whether|how)
  - ^have a look | ^(regenerate|retrain|rebuild|redeploy|restart|plot|profile) (the|it|with)
  - (need to|needs to|should|must|has to|have to) be (updated|deleted|removed|renamed|moved|fixed|replaced|converted|migrated|rewritten) | ^(go|now) {verb}
  - ^(draw|sketch|walk|take) me | ^set up (a|an|the) | ^(bucket|group|count|list|plot|chart|sort|export) (the|all|users|these|them)

# Something is broken.
report:
  - (can|do) not (see|tell|work out|figure out|know|understand|get) why | no (idea|clue) why | for some reason
  - but (never|always) {verb}
  - crash | crashes | crashed | crashing | fails | failed | failing | broken | hangs | freezes | throws | throwing | times out | timing out
  - (does|do|did|is|are|will|can) not (work|working|load|loading|show|showing|render|update|updating|fire|start|open|compile|build|save|remember|persist|appear|respond|connect|log in)
  - (it|he|she) (always|never|keeps|just|still) | (always|never) _s | (is|are|gets) (always|never|still) _ing | (is|are|gets) still | (is|are) always (null|empty|zero|false|true|0|the same|late|one) | (is|are|gets) never (called|set|sent|fired|shown|updated|reached|closed) | keeps _ing | stopped working | stuck
  - (getting|get|got|seeing|see) (a|an|this|the same) ... (error|warning|exception) | (a|with|return|getting) (500|404|401|403|502) | undefined | flaky
  - (are|looks|comes back|comes out) wrong | (is|are|looks|comes back|comes out) (off|empty|blank|missing|slow|null|red) | disappears | flickers | leak | leaks | (every time|whenever|when) i
  - (always|never) _ed | we (never|always|keep|are not|do not) (get|getting|see|seeing|receive) | we get | duplicate | duplicates | (every time|whenever|each time) (the|a|it|two|someone)
  - (gets|get|got) (logged out|lost|dropped|cut off|killed|reset) | resets | loses | forgets
  - (does|do|did|is|are|will) not (keep|stay|stop|seem|get|come|return|match|trigger|run|sync|clear|reset|pass) | was fine | no longer works | after i (added|changed|upgraded|updated|merged)
  - fail | segfault | i get (a|an|this|the)
  - returns (null|none|undefined|nothing|empty|zero|0|false|nan|a|an|the same) | shows (up|as|the|a|an|nothing) | no matter (which|how|what i) | does nothing
  - nan | oom | (slower|faster) than it
  - (is|are) not (being|) (remembered|saved|kept|applied|persisted|respected|picked up) | has stopped _ing

hedge:
  - maybe | perhaps | might | not sure | i wonder | i guess | what if | someday | eventually | at some point | (thinking|think) about | considering
  - just kidding | jk | we (could|may) | used to | hypothetically | ^(suppose|imagine|pretend)
  - in (the|) future (,|) (i would like to|we will|we would|we want|we can|i will|i want to|i plan|we plan|it will|this will|there will)
  - lol | haha | lmao
  - will ... in the future

# Someone else's words.
hearsay:
  - says | (he|she|they|someone|customer|user|reviewer|colleague|coworker|teammate|boss|manager|pm|lead|client|docs|people|article) (said|say|wrote|writes|told|claims|asked|complained|commented|replied|suggests|thinks)
  - according to | i (read|heard|saw) (that|somewhere|a|an|this) | apparently | it reads | ^(got|received|found|saw) this
  - (email|message|comment|ticket|issue|note|feedback|review|excerpt|snippet|quote|text) from | ^here is (the|what|my) | ^here is (a|an) (email|message|snippet|log|excerpt|draft|review|comment) | ^from the (docs|readme|ticket|issue|wiki|email)
  - ^(the|this|) (error|log|logs|output|warning|message|ticket|transcript|email|stack trace) (is|was|) $
  - claims | (blog|article|book|tweet|post|talk|video) ... (says|argues|recommends|suggests)
  - (it|which|that|and) (outputs|printed|logged|logs|prints) $ | (printing|showing|logging|throwing|spat out|spits out) ... (warning|error|notice|message) $
  - (deprecation|compiler|linter|lint) warning $ | ^(tip|hint|quote) $ | (docs|readme|guide|manual|spec|comment) (state|states|read|reads|recommend|recommends|warn|warns) | and i quote
  - printed | prints | (it|which) states
  - (has|have) (a|this) (line|clause|sentence)

# Work on a text, which may itself be full of rules.
text_task:
  - ^(translate|proofread|rephrase|reword|polish|paraphrase|shorten) | ^(summarise|summarize|rewrite|improve|edit|tighten|format|reply to|respond to) (this|these|the following)
  - ^fix the (grammar|typo|typos|wording|spelling) | ^(draft|write|compose) (a|an|the) ... (reply|email|message|announcement|post|poem|prompt|guide|policy|slogan|tagline)
  - ^(add|put|insert|append|paste) (this|these|the following|a) (line|lines|text|string|sentence|comment|note|warning|section|paragraph|banner|bullet)
  - (text|copy|label|message|title|tooltip|heading|placeholder|string) (to|should be|should say|should read) $ | that says | saying $
  - in plain (english|words|terms)

# Opens a pasted letter or a host's message. Nothing after it is read.
letter:
  - ^(hi|hello|hey|dear) (team|all|everyone|folks|support) $ | ^dear _ $ | ^(subject|from|cc|sent) $ | forwarded message | original message
  - ^stop hook feedback | ^this session is being continued | ^you are (a|an) ... (assistant|agent|bot)

# Comparing two rules

# What follows in the clause is not wanted.
negation:
  - not | never | no | avoid | stop | quit | without | instead of | rather than | skip | hate | dislike | ban | drop | dropped
  - (moved|switched|migrated|moving|switching) (away|) (from|off) | no longer | stopped | ditched | disable | exclude

# Ways to put a rule that do not change it.
framing:
  - (moved|switched|migrated|moving|switching|switch|changed) (over|) to | (i|we) (prefer|like|love|want|would rather) | every time | is fine | is ok
  - (house|team|new) (rule|policy|convention) | i told you | be sure | how to apply | no exceptions | anymore | instead $ | the user (prefers|wants|likes)

# Narrows a rule, so that it is not the same as one without.
exception:
  - only | unless | except

# Swapping the two sides of one of these reverses a rule.
pivot:
  - before | after | over | above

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
  - mysql | postgres | postgresql | sqlite | mongodb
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

# Evidence

# Fitted by `python -m benchmarks.capture --fit`, which rewrites this key. A word or a {sign} adds its points to a
# prompt's score. The signs count for every language.
points:
  - +36 = {request}
  - +22 = {preference}
  - +21 = {always} {profile} {reason} {scope}
  - +19 = {policy} {statement}
  - +18 = {halt} {keep} {pointer} {polite}
  - +17 = {craft} {custom} {place} {repeat}
  - +15 = board
  - +13 = in {change} {joiner} {memo} {praise} {trigger}
  - +12 = under
  - +11 = ever how make
  - +10 = are of team than {compound} {personal} {reminder}
  - +9 = an project stop you {general}
  - +8 = code days every from memory migration no rule your {absolute} {fact} {pivot} {stative} {taste}
  - +7 = by each here label more next our {aside} {negation} {rebuke}
  - +6 = api as been come default have per really repo runs things users {task}
  - +5 = behind column day for future like not schema shell to too use who why without write {definition} {onward}
  - +4 = a app at before ci delete feature get merged model note over real release remember screen store test these
  - +4 = touch type us way with work {imperative}
  - +3 = again be change down files go keep leave link load log notes nothing on other page pin push small source
  - +3 = thing up using whenever yes {assent} {dangling} {framing}
  - +2 = add any build card end gets goes has is key know live new only policy pr say start tests through ticket
  - +2 = today will
  - -2 = and cache class data date dev did does fix git got import ios left let me message mode much my nice now ok
  - -2 = take ten thanks third two update {contrast}
  - -3 = always changes even everything give good id off open phone plan rather second seed turn
  - -4 = 0 back bug config dns error exactly forever forget form if long mind need old ones return show terraform
  - -4 = would
  - -5 = component into pod same should the them then try where {report}
  - -6 = after between csv file fine save see so switch table top which
  - -7 = 1 branch just script tab want {product}
  - -8 = anything it three {hedge}
  - -9 = diff or wrong {question}
  - -10 = line step sure there {idiom}
  - -11 = {local}
  - -12 = email
  - -13 = never
  - -17 = {quotation}
  - -18 = {hearsay}
  - -23 = {limiter}
  - -24 = {amid_task}
