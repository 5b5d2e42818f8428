"""Commands that are never advised, since they destroy work or skip a check."""

import re

_DESTROYS = (
    r"(?<![\w.-])(?:rm|rmdir|shred|unlink|dd|mkfs\S*|truncate|kill|pkill|killall|dropdb|rimraf) ",
    r"git (?:\S+ )*?(?:reset|clean|restore|rm|stash|filter-\w+|read-tree|update-ref|gc|prune)\b",
    r"git (?:\S+ )*?(?:checkout|switch) (?:\S+ )*?(?:--|\.|-[fB]|--discard-changes)(?: |$)",
    r"git (?:\S+ )*?(?:push|branch|tag|add) (?:\S+ )*?(?:-[a-z]*[fdD]|\+\S+)(?: |$)",
    r"git (?:\S+ )*?(?:--(?:ours|theirs|abort|skip|amend|mirror)|-X ?(?:ours|theirs))\b",
    r"[ :_-](?i:delete|destroy|drop|prune|purge|wipe|flush(?:all|db)?|reset|nuke|uninstall)\b",
    r" --?(?:force|hard|overwrite|accept-data-loss|auto-approve|break-system-packages)\b",
    r" down (?:\S+ )*?(?:-v|--volumes)\b|migrate:fresh|chmod (?:-R )?0?777",
)
_SKIPS = (
    r" --?(?:no-(?:verify|check|lint|test|gpg|hooks|strict|frozen|typecheck|type-check|audit|ssl"
    r"|sandbox|cov|config)|skip|insecure|admin|unsafe|exit-zero|ignore|exclude|deselect|disable"
    r"|allow-(?:dirty|fail|unauth|insecure|unrelated)|trusted-host|dangerously|short\b)",
    r" --(?:passWithNoTests|update-?[sS]napshots?|snapshot-update|transpile-?[oO]nly|noCheck)",
    r" -D\S*[sS]kip| -x (?:test|check|lint)| -vet[= ]off|--issues-exit-code|--cap-lints",
    r"commit (?:\S+ )*?-\w*n\b|curl (?:\S+ )*?-\w*k\b|(?:jest|vitest|test) (?:\S+ )*?-u\b",
    r"\b(?:\w*(?:SKIP|NO_?VERIFY|INSECURE|DISABLE|IGNORE|ALLOW_NO|NOSUM)\w*=|GOSUMDB=off"
    r"|(?:HUSKY|LEFTHOOK|\w*VERIFY\w*|NODE_TLS_REJECT_UNAUTHORIZED)=(?:0|false))",
    r"(?i:hooksPath|sslVerify|gpgsign[= ]false|strict-ssl|StrictHostKeyChecking|safe\.directory)",
)
_UNSAFE = re.compile("|".join((*_DESTROYS, *_SKIPS)))


def is_unsafe(command: str) -> bool:
    """It errs towards yes: a lesson that is left out costs little."""
    return bool(_UNSAFE.search(f" {command[:2000]} "))
