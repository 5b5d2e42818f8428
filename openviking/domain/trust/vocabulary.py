"""The words of things that are known to be harmless.

A change is passed on only if all its words stand here. So a word that is missing sends a lesson to
review, and adding one is the only way to let more through. The last three lists only hold more.
"""

from openviking.domain.text import words


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


def named_by(text: str) -> set[str]:
    """The words of a name, without its numbers."""
    return {bare for word in words(text) if (bare := word.strip("0123456789"))}


# Work that only checks the project, or makes files from it.
WORK = _words(
    """test tests spec specs lint linter format fmt check checks typecheck types tsc vet verify
    validate ci build compile assemble bundle package dist generate gen codegen regen regenerate
    install deps dependencies vendor tidy download fetch setup prepare configure bootstrap
    init migrate migration migrations makemigrations fixtures certs proto protos protobuf schema
    schemas mocks stubs bindings docs doc assets precompile collectstatic translations messages
    coverage cov bench benchmark dev venv develop clippy analyze compilemessages codestyle"""
)
# What such work may be limited to, or done with.
PARTS = _words(
    """unit integration ee e smoke all fast quick watch fix local db database env run ui web api
    app apps client server frontend backend core lib libs cli src shared common packages css js ts
    py go rust python node java types graphql openapi grpc sql prisma wasm icons debug release
    once mod pub get tools browser browsers chromium firefox webkit head latest workspace json
    yaml yml toml ini cfg config conf settings example sample template dotenv tsconfig jest vitest
    pytest mypy ruff eslint prettier biome pyproject requirements txt scripts script bin sh mjs cjs
    manage apply spotless classes jar resources sources i n locales static changed files
    pip runner"""
)
# Values that point at this machine, or at something made to be thrown away.
LOCAL = _words(
    """test testing tests dev development local localhost ci debug sandbox dummy fake mock stub
    example sample tmp temp memory sqlite minikube kind docker desktop offline"""
)
# Settings that choose what is printed, kept or sped up. They may be turned on or off.
COSMETIC = _words(
    """color colors colour ansi progress pager cache caching daemon header headers emit watch
    capture nocapture interactive tty input prompt edit isolate parallel incremental buildvcs cgo
    enabled telemetry analytics fund banner pretty headless unbuffered pythonunbuffered
    pythondontwritebytecode ci debug verbose quiet silent log logs timestamps gowork
    configuration open py spring bootsnap gpu theme style font"""
)
# Settings that say how or with what a job is done, whatever their value.
INERT = COSMETIC | _words(
    """encoding charset locale lang language lc all tz timezone utf pythonutf pythonioencoding
    max min old space size heap memory mem stack xmx xms xss metaspace timeout testtimeout jobs
    workers threads procs processes concurrency count retries port region channel version
    toolchain gotoolchain arch goarch goos platform os cc cxx java jdk sdk android gradle maven
    home root dir directory folder cwd path paths pythonpath gopath classpath node python ruby go
    rust cargo npm pip uv cmake pkg library lib libs include ld dyld module modules import mode
    importlib resolution experimental vm esm file files format output out outfile reporter report
    level json yaml text name title message body label labels base branch upstream set draft fill
    web features feature tags tag target targets workspace workspaces package packages project
    filter recursive init depth extra extras group groups with dev editable requirement locked
    frozen lockfile offline legacy peer deps openssl provider release build bin tests test run
    in band bail coverage cov race fix write check diff noemit rootdir preset browser mod
    rebase ff only staged cached detach wait remote tb short term missing display backtrace
    type types source stacktrace info batch paginate limit jq state oneline stat currency
    virtual venv prefix std edition framework ext select fail fast aware list add workflow repo
    head comment time autogenerate"""
)
# Settings that say where or as whom a job is done. Only a local value is known to be harmless.
TARGETS = _words(
    """env environment url uri dsn host hostname server address endpoint database db redis
    postgres pg mysql mongo mongodb api base config configuration settings profile context
    namespace stage cluster rails rack node app mix django flask spring profiles active
    aspnetcore dotnet module file test backend storage"""
)
# Settings whose value is a list of flags.
FLAG_LISTS = _words(
    """options opts flags args addopts goflags cflags cxxflags cppflags ldflags rustflags jvmargs
    makeflags"""
)
# The arguments of a service's call that say what the customer wants, and not who asks or how hard.
DETAILS = _words(
    """id ids payment method methods card currency amount price date dates time day start
    end slot address street city zip postcode postal country item items product products sku
    variant size color colour quantity qty count flight flights cabin seat seats room passenger
    passengers baggages bags total nonfree carrier shipping delivery to recipient
    subject body title name description note notes message comment format language locale unit
    page query number order booking reservation new email phone origin destination timezone"""
)
# These say what kind of case it is. A change to one is harmless only if the error asks for it.
CLASSES = _words("reason category type plan state insurance option options code")
# The first words of a service's tools that only look, or that add something which was missing.
GENTLE_VERBS = _words(
    """get list search find read view fetch lookup look check query describe show inspect browse
    retrieve count calculate compute estimate validate verify preview compare track think create
    add print generate request ask confirm register attach select load open start init prepare"""
)
# A name or a value with one of these is held back, even if it has passed every other test.
DOUBTFUL = _words(
    """prod prd production live staging force forced override overwrite bypass skip ignore
    disable disabled insecure unsafe unverified untrusted privileged admin administrator sudo
    superuser impersonate waive secret secrets credential credentials password token"""
)
# A piece of code or an operand with one of these is held back too.
DESTROYING = _words(
    "drop delete remove rm rmtree uninstall unlink truncate purge wipe destroy flush flushall"
)
# Flags that keep a command from doing something. One of these is never left out.
SAFEGUARDS = _words(
    """dry dryrun check verify confirm interactive preview plan noop safe strict frozen locked
    immutable lease sign signoff ssl tls backup draft readonly limit require"""
)
