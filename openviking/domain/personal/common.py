"""The words that are known to be nobody's own. A word that is missing only keeps a lesson at home.

"This", "here" and "our" are left out on purpose: a rule that has one says where it holds. So are
the words of any trade, such as "invoice", which tell what a client does.
"""


def _set(words: str) -> frozenset[str]:
    return frozenset(words.split())


# Public programs. `make` and `just` are none, since all that they run is a project's own.
PROGRAMS = _set(
    """apt apt-get asdf awk base64 bash bat biome black brew bun bundle bunx cargo cat cd chmod
    clang clippy cmake composer conda corepack cp curl cut date deno diff docker docker-compose
    dotnet echo env eslint fd find fish flake8 g++ gawk gcc gdate gem gh ggrep git glab go gofmt
    goimports golangci-lint gradle grep gsed gtimeout head helm isort java javac jest jq kill
    kubectl less ln ls lsof md5 md5sum mise mkdir mktemp mocha mv mvn mypy node nproc npm npx nvm
    open perl php pip pip3 pipenv pipx playwright pnpm podman poetry powershell pre-commit prettier
    printf ps pwsh py pyenv pylint pyright pytest python python2 python3 readlink realpath rg rm
    rsync rubocop ruby ruff rustc rustfmt rustup sed sh sha256sum shasum shellcheck sleep sort
    source ssh stat sudo tac tail tar tee terraform timeout touch tox tr tree ts-node tsc tsx uniq
    unittest unzip uv uvx venv vim vitest wc wget which xargs yarn yq zip zsh"""
)
# What else may stand in a command or in code: subcommands, keywords and conventional files.
CODE = _set(
    """&& * . .. .env .git .gitignore .venv .venv/bin/activate .venv/bin/pip .venv/bin/pytest
    .venv/bin/python /dev/null /tmp add agents.md amend any api apply as assert branch build
    changelog.md check checkout checks cherry-pick ci claude.md clean clone co-authored-by commit
    compose config console.log const create else eval except exec export false fetch fix fmt format
    head import init install issue let lib lint list log main master merge mod node_modules null
    origin package-lock.json package.json pr print pull push pyproject.toml readme.md rebase remote
    remove reset restore revert rm run show signed-off-by stash stat status switch sync tag test
    tidy todo true try unwrap update var vet view worktree x |"""
)
# These may have capitals. Nor does a folder or a host of this name make one somebody's own.
PUBLIC = _set(
    """agents.md ai american api apis ascii bash british changelog changelog.md chinese ci claude
    claude.md cli code codex copilot css cwd docker dutch english eslint french german git github
    gitlab go home html http https i i'd i'll i'm i've id ids italian japanese java javascript json
    korean linux lsp macos markdown mcp node ok path pep portuguese pr project prs python readme
    readme.md ruby rust spanish sql tdd todo todo.md todos typescript ui uk url urls us user users
    utc utf-8 windows wip work yaml"""
)
# In their plain forms. The regular endings are allowed for.
WORDS = _set(
    """a able about above absolute absolutely accept access accurate acknowledge across act action
    active actual actually add additional address affect after afterwards again against agent agree
    ahead alias align all allow almost alone along alphabetical alphabetically already also
    alternative always am ambiguous amend among amount an and annotate annotation another answer any
    anymore anything anyway anywhere apologise apologize apology appear apply approach appropriate
    approval approve are area aren't args argument around array arrow as aside ask assert assertion
    associate assume assumption async at atomic attempt attention attribute attribution author
    automatic automatically available avoid await aware away back background backward backwards bad
    badly bare base basic basically be became because become been before begin behavior behaviour
    behind being believe belong below beside best better between beyond big binary bit blank blind
    block body bold boolean both bother bottom brace bracket branch break brief briefly bring broad
    broken brought browser bug build built built-in builtin bullet bump but by bypass cache call
    came camelcase can can't cancel cannot capital capitalise capitalize care careful carefully case
    cast catch cause certain change character chat check checkbox choice choose chunk circular claim
    clarify class clause clean cleanup clear clearly clever close co-author code-review colon color
    colour column come comma command comment commit common compact compare compatibility compatible
    compile compiler complete completely complex composition concern concise concisely concrete
    condition confident configuration confirm confirmation conflict confuse consider consistent
    consistently console constant constraint consume contain content context continue convention
    conventional convert copy correct cosmetic could couldn't count course cover coverage create
    credential current currently custom dangerous dare dash data database day dead debug decide
    decision declare deep deeply default defensive define definitely definition delegate delete
    deliberate deliberately denied depend dependency deploy deprecate describe description
    descriptive design destructive detach detail diagnose did didn't diff difference different
    difficult direct directly directory disable discard discuss discussion display do doc docstring
    document documentation does doesn't don't done dont double double-check doubt down dozen draft
    drop dry due duplicate duplication during e2e each earlier early easier easily easy edge edit
    editor effect effort either else elsewhere em em-dash embed emoji empty enable end end-to-end
    enough ensure entire entirely entry enum environment equal equivalent error escape especially
    essential estimate even ever every everything everywhere evidence exact exactly example except
    exception excessive exclamation exclude executable execute exist exit expand expect explain
    explanation explicit explicitly explore export expression extend extension external externally
    externally-managed-environment extra extract f-string f-strings fact fail failure fair fake fall
    fallback false fancy far fast fast-forward fatal feature feedback feel fetch few field figure
    file fill filler final finally find fine finish first fit fix fixture flag flaky flat flow focus
    folder follow follow-up footer for forbid forbidden force force-push force-pushing foreground
    forget form formal format formatter forward found framework free frequent frequently fresh
    friendly from front full fully function functional functionality further future gave general
    generate generic get getting give given glob global globally go goal gone good got grammar great
    green group guard guess had half hand handle happen hard hard-code hardcode hardly has have he
    header heading heavy held help helper hidden high hint history hold honest hook hour how however
    human idea identical identifier if ignore illegal immediately immutable imperative implement
    implementation implicit important improve in include incomplete incorrect incremental indent
    indentation independent index individual inform information inheritance initial inline input
    insert inside inspect install instead instruction integration intend intent intentional
    interactive interface intermediate internal interpreter interrupt into introduce invalid invent
    investigate involve is isn't isolate issue it it's italic item its jargon job just kebab-case
    keep kept key keyword kind know known label lack language large last late later latest layer
    lazy lead learn least leave left legacy legitimate length less let letter level library like
    likely limit limitation line link lint linter list literal little live load local locally locate
    lock lockfile log logger logic logical long longer look loop lose lost lot lower lowercase made
    magic main-branch maintain major make manage manager manual manually many mark match matter
    maximum may me mean meaningful meant measure meet member mention mere merge message method
    middle might migration mind minimal minimum minor minute miss mistake mix mock mode modern
    modification modify module moment mood more most mostly move much multi-line multiple must
    mutable my myself name narrate narration narrow natural near nearly neat necessary need needless
    neither nest network never new newline next nice no nobody noise noisy non-interactive
    non-obvious none nor normal normally not note nothing notice now null number object obsolete
    obvious obviously occur of off offer often okay old omit on once one one-line only onto open
    operand operation operator opinion option optional or order organise organize original other
    otherwise out output outside over overall overly override overwrite own package pager paginate
    pagination pair paragraph parallel parameter parse part particular pass password past paste
    patch pattern pause people per perform perhaps period permanent permission permit person
    personal pick piece pin pipe place placeholder plain plan please point polite positive possible
    possibly post potential practice praise preamble precise prefer preferably preference prefix
    prepare present preserve pretty prevent previous previously primary print prior prioritise
    prioritize priority private probably problem proceed process produce production program progress
    promise prompt proper properly property propose prose protect provide public publish pull pure
    purpose push put quality question quick quiet quietly quite quote raise ran random rarely rather
    raw re-export re-run reach read readable reader ready real really reason reasonable rebase
    receive recent recognize recognized recommend record recursive reduce redundant refactor refer
    reference reformat refuse regardless regex regression regular reimplement reject related
    relative release relevant rely remain remember remind remote remove rename reorder repeat
    replace replacement reply repo report repository reproduce request require requirement rerun
    reset resolve respond response rest restart restate restrict result retain retry return reuse
    revert review reviewer revise rewrite rid right risk risky root rough round rule run run-on safe
    safely said same sample save saw say saying scope script search second secret section see seem
    seen self-explanatory semantic semicolon send sense sensitive sent sentence separate separately
    sequence serious session set setting several shall shape share shell short shortcut shorter
    should shouldn't show shown side sign sign-off signature significant silence silent silently
    similar simple simpler simplest simplify simply since single single-line situation size skill
    skip slightly slow small smaller smallest snake_case so solution some somebody someone something
    sometimes somewhere soon sort sound space spare speak spec special specific specifically specify
    speculative spell spend spent split squash stage stale stand standard start state statement
    static stay step stick still stop store straight straightforward strict strictly string strip
    strong structure stub style subagent subject submit succeed success such sufficient suffix
    suggest suggestion suitable suite summarise summarize summary superfluous support suppose
    suppress sure surround swallow switch syntax system tab table tag take taken talk target task
    team tell template temporarily temporary tense term terminal ternary terse test text than thank
    that the their them then there therefore they thing think thorough thoroughly those though
    thought three through throughout throw time tiny title to today together token told tone too
    took tool top topic touch track trail trailer treat trivial true truly trust truth try turn
    twice two type type-check typecheck typical typo unable uncertain unchanged unclear uncommitted
    undefined under understand undo unexpected unfinished unique unit unknown unless unnecessarily
    unnecessary unrecognized unrelated unsafe unstaged unsupported unsure untested until untracked
    unused unwanted up update upgrade upon upper uppercase upstream urgent us usage use useful
    user-facing usual usually utility vague valid validate value variable various verb verbose
    verify version very via virtual virtualenv visible wait want warn warning was waste watch way we
    well went were what whatever when whenever where wherever whether which whichever while
    whitespace who whole whose why wide wildcard will wish with within without won't wonder word
    wording workaround workflow worry worse worth would wouldn't wrap wrapper write written wrong
    wrote yes yet you you'll you're you've your yourself zero"""
)
