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
    """add amend any api apply as assert branch build check checkout checks cherry-pick ci clean
    clone commit compose config console.log const create else eval except exec export fetch fix fmt
    format head import init install issue let lint list log main master merge mod origin pr print
    pull push rebase remote remove reset restore revert rm run show stash status switch sync tag
    test tidy todo try unwrap update var vet view worktree x . .. && | * .env .git .gitignore .venv
    .venv/bin/python .venv/bin/pip .venv/bin/pytest .venv/bin/activate /tmp /dev/null agents.md
    changelog.md claude.md readme.md package.json package-lock.json pyproject.toml node_modules
    co-authored-by signed-off-by"""
)
# These may have capitals. Nor does a folder or a host of this name make one somebody's own.
PUBLIC = _set(
    """i i'm i'd i'll i've ai american api apis ascii british changelog chinese ci claude cli code
    codex copilot css dutch english french german github gitlab home html http https italian
    japanese javascript json korean linux macos markdown ok path portuguese pr prs project readme
    rust spanish sql tdd todo todos typescript ui url urls user users utc utf-8 windows work yaml"""
)
# In their plain forms. The regular endings are allowed for.
WORDS = _set(
    """a about above absolute accept access across action active actual actually add address after
    afterwards again against agent ahead alias all allow alone along alphabetical alphabetically
    already also alternative always am ambiguous amend an and annotate annotation another answer any
    anymore anything anyway anywhere apologise apologize apology appear apply approach approval
    approve are aren't argument around array arrow as ask assert assertion assume assumption async
    at atomic attribute attribution author automatic automatically available avoid await away back
    background backward backwards bad bare base be because been before begin behavior behaviour
    behind being below best better between big binary blank block body boolean both bottom brace
    bracket branch break brief briefly broad broken browser bug build built built-in bullet bump but
    by bypass cache call camelcase can can't cannot capital capitalise capitalize care careful
    carefully case cast catch cause change character chat check choice choose claim clarify class
    clause clean cleanup clear clearly clever close co-author colon color colour column comma
    command comment commit common compatibility compatible compile compiler complete complex
    composition concise concisely condition configuration confirm confirmation conflict consistent
    console constant contain content context continue convention conventional copy correct could
    couldn't count cover coverage create credential current custom dangerous dash data database dead
    debug decide decision declare default define delete denied dependency deploy deprecate describe
    description descriptive design destructive detail did didn't diff different direct directly
    directory disable discuss do doc docstring document documentation does doesn't don't done dont
    double doubt down draft drop dry duplicate during each early easy edge edit editor either else
    em em-dash emoji empty enable end enough ensure entire entry enum environment error escape even
    ever every everything everywhere exact exactly example except exception exclamation executable
    execute exist exit expand expect explain explanation explicit explicitly export expression
    extension external externally externally-managed-environment extra f-string f-strings fact fail
    failure fallback false fast fatal feature feedback fetch few field file filler final find finish
    first fix fixture flag flaky focus folder follow footer for force force-push force-pushing
    foreground forget form format formatter forward found fresh from full fully function functional
    future general generate generic get give glob global globally go good green group guard guess
    had hand handle happen hard hard-code hardcode has have he header heading help helper hidden
    hint history hook how idea if ignore illegal immediately immutable imperative implement
    implementation implicit important improve in include indent indentation index inheritance inline
    input inside install instead instruction integration interactive interface internal interpreter
    into introduce invalid is isn't issue it it's item its jargon job just keep kept key keyword
    know known label language large last late later latest lead leave left legacy length less let
    letter level library like limit line link lint linter list literal little load local locally
    locate lock lockfile log logger logic long longer look loop lower lowercase made magic make
    manage manager manual manually many mark match maximum may me mean meaningful mention merge
    message method might migration minimal minimum minute miss mistake mock mode modify module mood
    more most move much multiple must mutable my myself name necessary need needless neither nest
    never new newline next no non-interactive none nor not note nothing notice now null number
    object obvious of off often old omit on once one one-line only open operand operation operator
    option optional or order other otherwise out output outside over overwrite own package pager
    paginate pagination paragraph parallel parameter parse part pass password past paste patch
    pattern pause per period permission permit pick pin pipe place placeholder plain plan please
    point possible praise preamble prefer prefix present preserve prevent previous print private
    problem proceed process production program progress prompt proper properly propose prose protect
    provide public publish pull pure push put question quick quiet quietly quote raise ran rather
    raw re-run read readable ready real really reason rebase recognize recognized recursive
    redundant refactor reference refuse regex regression regular related relative release relevant
    rely remember remote remove rename repeat replace reply report repo repository reproduce request
    require rerun reset resolve respond response rest result retry return reuse revert review
    reviewer rewrite right risky root rule run safe said same save say scope script search second
    secret section see semantic semicolon send sentence separate separately session set setting
    shell short shorter should shouldn't show side sign signature silence silent silently simple
    simplify since single size skip slow small smaller snake_case so solution some something soon
    sort space specific specify spell split squash stage stale standard start state statement static
    stay step still stop straight strict string structure stub style subagent subject submit such
    suffix suggest suggestion suite summarise summarize summary support suppress sure swallow switch
    syntax system tab table tag take talk target task tell temporary tense term terminal ternary
    terse test text than that the their them then there they thing think those though three through
    throw time title to together token told too tool top touch trail trailer trivial true try turn
    twice two type type-check typecheck typo unclear uncommitted undefined under understand
    unexpected unit unknown unless unnecessary unrecognized unrelated unsafe unsupported unsure
    untested until untracked unused up update upgrade upper uppercase upstream us usage use useful
    usual usually valid validate value variable verbose verify version via virtual virtualenv wait
    want warn warning was watch way we well were what whatever when whenever where whether which
    while whitespace whole why wide wildcard will with within without won't word workaround workflow
    would wrap wrapper write written wrong wrote yes yet you your yourself"""
)
