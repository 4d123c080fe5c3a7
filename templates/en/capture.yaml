# The phrases by which leafnote tells lasting feedback from the rest. docs/capture.md explains the keys.
#
#   a | b     two phrases            (a|b|)  one of these, or nothing     {verb}  any phrase of that key
#   ^         head of a clause       $       end of a clause              ,       any clause mark
#   ...       a gap in the clause    _       any one word                 _ing    a word with that ending
#   a > b     a, where b follows

# Words

spellings:
  - don't=do not | dont=do not | doesn't=does not | doesnt=does not | didn't=did not | didnt=did not
  - isn't=is not | isnt=is not | aren't=are not | wasn't=was not | can't=can not | cant=can not | cannot=can not
  - won't=will not | wont=will not | shouldn't=should not | shouldnt=should not | mustn't=must not
  - haven't=have not | i'm=i am | im=i am | i've=i have | i'd=i would | i'll=i will | we're=we are | we've=we have
  - we'll=we will | let's=let us | lets=let us | you're=you are | you've=you have | it's=it is | that's=that is
  - thats=that is | there's=there is | what's=what is | here's=here is | u=you | pls=please | plz=please
  - remeber=remember | rember=remember | allways=always | everytime=every time | anytime=any time
  - repository=repo | monorepo=repo | codebase=repo | onwards=onward | favour=favor | memorise=memorize

verb:
  - add | answer | apply | ask | assume | avoid | be | build | bump | call | catch | change | check | clean | close
  - comment | commit | confirm | create | default | define | delete | deploy | describe | disable | do | document
  - drop | edit | end | ensure | explain | export | favor | fix | flag | follow | force | force-push | format
  - generate | give | go | guess | handle | hardcode | ignore | import | include | indent | install | keep | label
  - leave | let | link | lint | list | log | look | make | mark | mention | merge | mock | modify | move | name | open
  - pass | pin | ping | prefer | prefix | print | push | put | raise | read | rebase | refactor | remove | rename
  - reply | rerun | respond | restart | return | review | rewrite | run | save | say | send | set | show | sign | skip
  - sort | spell | split | squash | start | stick | store | suggest | swallow | tag | talk | tell | test | throw
  - touch | treat | try | update | upgrade | use | validate | verify | wait | warn | work | wrap | write

# Passed over at the head of a clause, and dropped from the start of a note.
filler:
  - ok | okay | so | oh | hey | hmm | also | and | but | please | just | btw | by the way | fyi | ugh | actually | then
  - honestly | tbh | seriously | anyway | yeah | yes | yep | nope | one more thing | heads up | sorry | for the record
  - (no|well|again|great|good|nice|perfect|cool|right|wait|important|thanks|thank you) $

# Opens a new clause without a mark.
joiner:
  - and | but | so | then | also

# Say nothing about the subject.
common:
  - a | an | the | this | that | these | those | it | its | they | them | their | there | here | i | me | my | we | us
  - our | you | your | is | are | was | were | be | been | being | am | do | does | did | doing | have | has | had
  - will | would | can | could | should | must | to | of | in | on | at | for | with | by | as | from | into | or | if
  - and | but | so | then | than | also | too | just | really | very | please | not | no | one | ones | thing | things
  - way | what | which | when | how | always | ever | again | all | any | every | each | some | like | use | uses | using
  - never | stop | avoid | keep | anymore | remember | forget | right | good | great | make sure | need | needs | want
  - now | ok | thanks | time | exactly | same | about | up | out | prefer | only | whenever | something | anything | yet

# Signs inside one of these do not count.
idiom:
  - never mind | better late than never | (as|like|not|almost) always | (we|you|i) (can|could) always
  - (i|we) (can|could|do|will|just|now|still|) (not|never|) remember (that|to|) | (do|if) you (still|) remember (that|)
  - remember (me|when|how|what|where|which|why|back) | remember (that|) (we|i) (still|have to|need to|asked|said)
  - remember that ... (we had|yesterday|from last|earlier|you wrote|you fixed) | (going|moving) forward (with|to)
  - i (like|love) (it|that|this) $ | i (always|never|keep) (forget|forgetting|get) | whenever you (want|like|can|are ready)
  - stop (working|running|editing|trying|looking|waiting) | do not (worry|know|think|see|understand|have|mind)

# The trade: how code is written, checked, shipped and talked about.
craft:
  - commit | commits | committing | push | pushing | merge | merging | rebase | squash | branch | branches | pr | prs
  - pull request | review | diff | diffs | changelog | git | ci | test | tests | testing | mock | mocks | stubs | fixtures
  - lint | linter | formatter | comment | comments | docstring | docstrings | docs | documentation | readme | naming
  - names | variables | functions | classes | modules | components | types | type hints | imports | exports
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
  - ^it (should|must|needs) | make (it|the) | notifications | emails | click | clicks | player | players | icon | menu
  - widget | badge | display | displayed | visible | hidden | tab $ | tenant | color | font | layout | animation

# Orders

imperative:
  - ^(only|always|never|let us|try to|) {verb} | (want|need|like|expect) you to

directive:
  - must | should | (need|needs|has|have) to | (needs|need|requires|gets) (a|an|two|at least) | ^(make|be) sure
  - (go|goes|belong|belongs) (in|into|under|through) | (is|are) (required|mandatory)

prohibition:
  - ^(do not|never) (ever|) {verb} | ^avoid | (like|want|try) to (avoid|keep away|stay away) | ^no (more|) {craft}
  - ^(we|i) do not (want|need) | ^(we|you) (should|must) not | no need (to|for) | (is|are) not allowed | , no other

# When an order applies, perhaps only once.
occasion:
  - (before|after|when|until|unless|once) (you|i|we|each|every|any) | (before|after|when) _ing

# Claims to last

request:
  - ^(remember|memorize) that | ^remember > (i|we|our|my) | (want|need|like) you to (remember|memorize) (that|this|)
  - ^(remember|memorize) (this|that|it|) (one|) (for good|forever|permanently|) $ | ^note this $
  - ^(remember|memorize|note|save|store|keep|record) (this|that|it|) (one|) for (later|next time|the future|future) (sessions|reference|) (that|)
  - ^(make|take|keep) (a|) (mental|permanent|) note (that|of this|of that|for later|for the future) | ^(make|take) (a|) note $
  - ^note (to|for) (yourself|your future self|future you) | ^(note|jot|write) (this|that|it|) down (somewhere|) $
  - ^(note|jot|write) down that | for (your|) future reference | ^for (future|later) sessions | ^for your (memory|notes|records)
  - ^(add|save|put|store|commit|write|record|keep) (this|that|it|) (to|in your|into your|to your) (long-term|project|) memory (that|)
  - ^(add|save|put|keep) (this|that|it|) (to|in) your notes (that|) | ^update your memory | ^(save|store) (this|that) $
  - ^(do not|never) (ever|) forget (that|this) (one|) | (something|one thing|a thing|things|one) to (remember|keep in mind) $
  - worth remembering (that|) | ^(keep|bear) (this|that) in mind $ | ^(keep|bear) (this|that|) in mind for (the future|later|next time) (that|)
  - ^(hold|hang) on to this (one|) | ^(file|tuck) (this|that) (one|) away | ^file this under ... $
  - ^(store|save|record|note|remember) (this|the following|one) (fact|detail|preference|rule|thing|gotcha) $

# A request only where it stands alone: "remember the cluster is in Dublin".
aside:
  - ^remember > (the|all|every|only|this|there|it is|you|always|never|no) | ^(keep|bear) in mind (that|)

# Asks for a rule, and states it.
decree:
  - ^(make|create|add|write) (me|it|) a (new|cursor|project|global|standing|) rule (that specifies|that says|saying|) (that|to|,)

# Talk of memory or of the agent's rules, which may be a request.
memo:
  - (make|create|add|write|update|draft|improve|generate) (me|) (a|an|the|that|this|my|your|) (new|) (cursor|project|global|) (rule|rules)
  - (cursor|global|project) (rule|rules) | (to|in|into|for) your (memory|notes|instructions|rules) | (later|future) sessions
  - (add|put|record|document|write|save) ... (to|in|into) (claude.md|agents.md|gemini.md) | (make sure|so that|so) you (always|never|remember)
  - (keep|bear) (this|that|it|) in mind | remember (that|this|) $ | ^(do not forget|remember) to ... (always|every|whenever) | worth (noting|knowing) | for posterity

scope:
  - from now on | from now $ | from here on (out|) | from (today|this point) (on|onward|forward|) | henceforth
  - (going|moving) forward | ^in (the|) future | in future | ^for the future | ^(for|) next time | next time $
  - (as of|starting|effective) (today|now|immediately) | (all|any|every) future | (in|for) future _s | ever again
  - as a (general|standing|) rule | until further notice | for the rest of (the|this) project

always:
  - ^(always|never) (ever|just|) {verb} | ^(always|never) _ (the|a|an|any|my|our|me|before|after) | ^do not ever | ^never ever
  - (you|we) (should|must|need to) (always|never) | (must|should) (always|never) be | ^always $ | ever $ | {verb} always
  - you to (always|never) | (make sure|be sure|remember|specify) (to|you) (always|never) | ^{verb} ... , every time $
  - no exceptions | without exception | at all times | under (no|any) circumstances | in all cases | (whenever|wherever) possible
  - unless i (say|tell you|ask|explicitly) | without (asking|checking with) me | make (it|this) a (habit|rule) | (is|are) (banned|off limits)
  - (goes|applies) (for|to) (all|every|everything) | ^(all|every|any) (new|) {craft} ... (must|needs|need)

# An occasion that keeps coming.
trigger:
  - (whenever|every time|each time|any time) (you|we|i ask|i say) | ^when (i ask|i say|in doubt|unsure) | ^if you ever
  - ^(when|whenever) (writing|adding|creating|naming|reviewing|explaining|committing|editing|fixing|working)
  - ^when you (write|add|create|explain|make|change|touch|fix|open|suggest|run) (a|an|any|new|code|tests|something)
  - (before|after|for|on|in|with) (every|each) (new|commit|push|pr|merge|release|change|reply|answer|response)
  - (every|any|each|all) ... you (write|add|create|make|touch|open|generate|change) | ^(any|every|each) new

policy:
  - (house|team|standing|ground|golden|hard|general|company) (rule|rules|policy|convention|conventions)
  - ^(a|one|our|my|new|project|repo|) (rule|policy|convention) (here|of thumb|) $ | (our|the) (policy|convention) (here|) is | our rule is
  - by convention | (we|team) (have|all|) (agreed|standardized|standardised) | standing (instruction|order)

# How "we" do things.
custom:
  - ^we (always|never|only|usually|do not|no longer|) (use|write|put|keep|name|deploy|follow|prefer|store|squash|mock|commit|call|allow|avoid|pin|log|ship|run)
  - we (use|do not use|never use|only use|always use) | ^we do not do | we are not using | (how|the way) we (do|like|handle|write)
  - (this|our|the) (whole|) (repo|project|team|company) (only|does not|) (uses|use|is on|follows|targets|requires) | (is|are) not a thing
  - we (have|) (moved|switched|migrated) (over|) (to|from|off) | we (have|) (dropped|stopped using|retired) | ^our ... (are|is) (all|always|never)
  - we (do not even|) call (it|them|the) | when (i|we) say | (means|refers to) (the|a|an) ... (here|our|for us) | we are (a|an) _ shop

place:
  - (in|on|across|throughout) (this|our|the whole) (repo|project|team|company|domain) | around here | (anywhere|everywhere) in the (repo|project)

# How the agent is to work with the person.
manner:
  - (i will|i am going to|i can|let me|i prefer to) ... (myself|on my own) | i will (run|start|test|handle|manage|do) (the|it|that) ... $ | (no need to|do not) ... yourself
  - ask me (any|some|clarifying|) (questions|first|before|if) | ask (any|) clarifying questions | (check|confirm) with me | wait for my
  - do not (write|change|edit|modify|make|implement|touch) (any|anything|) (code|changes|) yet | do not (write|change|make) any (code|changes)
  - before (you|) (write|writing|make|making|change|changing) any | hold off on _ing | ^just (explain|tell me what to|answer)
  - (reply|respond|answer|speak|talk|write) (to me|me|) (only|) in (english|chinese|german|french|spanish|japanese) | one (step|question|thing|file|task) at a time
  - (keep|make) (your|the|) (answers|replies|responses|explanations|changes|commits) (short|brief|concise|small|minimal) | ^be (brief|concise)

# Corrections, taste and approval

rebuke:
  - ^no $ | ^no we | ^nope | ^wrong | ^actually | ^ugh | ^not quite | (that|this) is (wrong|not right|not how) | ^you ... again

repeat:
  - i (already|just|have|) (told you|keep telling you|keep saying|said before) | i already said | how many times (do|have) i
  - (is|for) the (second|third|fourth|fifth|last|nth) time | ^(second|third|fourth) time | we have (been over|talked about) this | ^you keep | i remind you

halt:
  - ^(stop|quit) _ing | ^(do not|never) {verb} ... (again|anymore) $ | you (need|have) to stop

preference:
  - i (really|much|strongly|generally|usually|always|personally|tend to|) (prefer|favor|hate|dislike)
  - i (really|generally|usually|personally|do not|) (like|love) > (small|short|my|it when|to) | i (really|do not|) (like|love) > _s | i (really|do not|) (like|love) > _ing
  - i can not stand | i would (much|always|generally) rather | i would rather (have|see|read) | (not a|not a big|big|huge) fan of
  - my (personal|strong|general|) preference | personal preference | pet peeve | i (always|never|usually) want
  - i find ... (easier|harder|hard|clearer|annoying|confusing|distracting) | (work|works|read|reads) (better|best) for me
  - (drive|drives) me (nuts|crazy|mad) | (annoy|annoys|bugs|bothers) me | (is|are) (easier|harder) for me | how i (like|work)

praise:
  - (right|good|great|correct|smart) (call|move|instinct|choice|approach|decision) | you were right | (was|is) (spot on|perfect|ideal)
  - (exactly|just) (how|what|the way|the kind|the level) (i|we|of) | i (really|) (liked|loved|appreciate|appreciated) (that|how|the way)
  - (thanks|thank you) for _ing | should look like | ^(yes|yep|perfect|exactly) , _ing

keep:
  - (keep|continue) (doing|it that way|it up|that up|that style|that pattern|that format) | (stick|stay) with (it|that|this) | more of (that|this)
  - do (that|this|it|the same) (for|in|on|with) (all|every|any|future|similar) | do (that|this|it) (every time|each time|whenever)
  - (that|this) is our (approach|standard|pattern|way|convention) | make (that|this|it) (the|our|your) (default|standard|norm)
  - (how|way) (i|we) (want|like) (these|those|things|to|them|all)

# Facts

profile:
  - ^i am (a|an|the) ... (developer|engineer|dev|scientist|designer|student|beginner|lead|manager|maintainer|analyst|researcher)
  - i am (pretty|fairly|very|totally|brand|still|) (new|unfamiliar|rusty) (to|with) | i am not a | i am a (solopreneur|beginner)
  - i am (on|using) (a|an|) (mac|macos|windows|linux|wsl|ubuntu) | i am (red-green|) (colorblind|colourblind|color blind|colour blind|dyslexic)
  - ^i (only|mostly|mainly|) (use|maintain|own|come from) | my (background|role|timezone|first language|native language|first time) | call me | years of

pointer:
  - (live|lives|tracked|documented|kept|filed|maintained|hosted) (in|at|on|under) | source of truth
  - (docs|runbook|runbooks|dashboard|dashboards|specs|designs|tickets|board|roadmap) ... (is|are) (in|at|on|under)
  - (in|on) (the|our|) (confluence|notion|jira|linear|figma|grafana|datadog|wiki|sentry)

fact:
  - (every|each|on|first|last) (monday|tuesday|wednesday|thursday|friday|sunday|month|night|quarter|mondays|fridays) | nightly
  - (owned|managed|driven|required|deployed|released) (by|from) | legal | compliance | audit | contract | freeze | owns
  - ^our | on purpose | intentional | deliberately | by design | ^we (only|can not|support) | (is|are) (deprecated|retired|frozen|dead)

# Makes a rule the person's own, and not the team's.
person:
  - (reply|respond|answer|speak|talk|write|explain) ... (to me|for me) | (reply|respond|answer|speak) (me|) (only|) in | (call|address) me
  - answers | replies | your (responses|explanations) | be (brief|concise|blunt|terse) | ^i (really|personally|) (prefer|like|hate|find) | for me $

# Signs that it is not feedback, or will not last

question:
  - ^(is|are|was|does|did|should) (it|this|that|there|i|we|you|the|my|our) | ^(do|can|could|would|will) (you|i|we) | ^why
  - ^(what|how|where|who|which) (is|are|was|do|does|did|can|should|would|about|come|to) | ^any (idea|ideas) | i wonder

limiter:
  - this (one|) time | this once | for now | for the (moment|time being) | right now | at the moment | (for|just|only) today | tonight | temporarily
  - yet $ | (for|in|during|on) this (one|task|pr|script|file|run|change|commit|test|fix|demo|case|refactor) | this (session|conversation|chat)
  - until (i|we) | one-off | throwaway | while (i|we) (debug|am|are|test)

# A rule that lasts for some days. The agent knows the date and can set its expiry.
deadline:
  - (until|till|through) (the|next|this|) (monday|tuesday|wednesday|thursday|friday|saturday|sunday|tomorrow|week|weekend|end|release|launch|demo)
  - (until|till) (january|february|march|april|may|june|july|august|september|october|november|december) | ^this (week|sprint|month)
  - (for|during|rest of) (this|the) (week|sprint|month|day) | for (the next|a) ... (day|days|week|weeks) | this (week|sprint) $

local:
  - (this|that) (function|file|method|line|class|test|variable|page|component|block|loop|query|bug|error|script|endpoint|field|button|part|section|one)
  - you just (wrote|added|made|did) | (first|second|third|other|latter) (option|one|version) | option (a|b|c|1|2|3) | accordingly
  - i (really|) (prefer|like|love|hate) (the|this|that|your)

# Needs something that was said before.
dangling:
  - '{verb} (it|them) | {verb} (that|this|those|these) $ | {verb} (that|this) (again|for|in|from|every|first|next)'
  - like (that|this) | (that|this|the same) way | (that|this) (mistake|format|approach|pattern|style|directory) | the above | doing (that|this) | we just

task:
  - ^(add|build|create|implement|make|write|generate) (a|an|me|some|another) | ^(fix|debug|investigate|refactor|implement|look into|look at|take a look)
  - ^(rename|convert|delete|remove|update|change|move|replace|revert|bump|set|rewrite|add) (the|this|that|these|those) | ^help me | ^go ahead | ^proceed
  - ^(explain|find|check|run|review|read|try) (this|that|why|what|where|how|it) | ^(i|we) need (a|an) | ^now {verb} | ^let us

report:
  - for some reason | crash | crashes | fails | failed | failing | broken | hangs | throws | times out | (is|are) still
  - (does|do|did|is|are|will|can) not (work|working|load|show|showing|render|update|start|open|compile|save|remember|appear)
  - it (always|never|keeps|still) | (always|never) _s | (is|are) (always|never) (null|empty|called|set|shown)

hedge:
  - maybe | perhaps | might | not sure | i guess | i think | what if | someday | eventually | we (could|may) | used to | lol | haha
  - in (the|) future (,|) (we will|we would|we want|we can|i will|i want to|i would like to|it will|this will)

hearsay:
  - says | according to | apparently | i (read|heard) | ^(translate|proofread|rephrase|reword) | that says | ^fix the (grammar|typo|wording)
  - (he|she|they|someone|customer|user|reviewer|colleague|boss|pm|client|docs) (said|say|wrote|told|claims|commented)
  - (email|message|comment|ticket|feedback|excerpt|text) from | ^here is (the|what|a|an) | ^from the (docs|readme|ticket)
  - ^(add|put|insert|append) (this|these|the following|a) (line|lines|text|string|sentence|comment|note|warning|section|banner)
  - (text|copy|label|message|title|tooltip|heading) (to|should be|should say|should read) $

# From here on, the prompt is someone else's text.
letter:
  - ^(hi|hello|hey|dear) (team|all|everyone|folks|support) $ | ^dear _ $ | ^(subject|from|cc|sent) $ | forwarded message
  - ^(translate|proofread|rephrase|summarize|summarise) (this|these|the following) | ^stop hook feedback | ^this session is being continued
  - ^for the code present , we get this error

# A prompt that opens so comes from a script, or sets the agent a part to play.
role:
  - ^you are (a|an|the|my|our|now) ... (assistant|agent|bot|expert|engineer|developer|reviewer|architect|writer|specialist|analyst|judge|tester)
  - ^you are _ing (a|an) | ^you are (running|operating|acting) (as|in|inside|unattended) | ^act as | ^your (task|role|job) is

# The person does not want this prompt kept.
unsaved:
  - (do not|never|no need to) (save|store|remember|record|memorize|note|keep) (this|that|it|any of this) (one|) $ | off the record
  - (do not|never|no need to|without) (save|saving|store|remember|record|add|put|write|keep) (this|that|it|anything|) (to|in|into|as) (your|a|the|) (memory|notes|note|rule|leafnote)
  - (do not|no need to) (remember|memorize) | (do not|no need to) (save|store|record) (this|that) (but|anywhere|rule|for) | not for (your|) (memory|the record) | do not (make|take) a note | do not write (this|that|it) down

# Comparing two rules

# What follows in the clause is not wanted. These add to the plain negations, which leafnote knows.
negation:
  - (stop|quit) > _ing | skip | ban | no longer | (moved|switched|migrated) (away|) (from|off) | stopped | dropped

# Opens a reason, which is not part of the rule.
reason:
  - because | ^since | ^otherwise | ^why , | so that | ^last time

# Ways to put a rule that do not change it.
framing:
  - (moved|switched|migrated|moving|switching|switch|changed) (over|) to | (i|we) (prefer|like|love|want|would rather) | every time | is fine | is ok
  - (house|team|new) (rule|policy|convention) | i told you | (do not|never) forget | be sure | how to apply | no exceptions | anymore | instead $ | the user (prefers|wants|likes)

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
