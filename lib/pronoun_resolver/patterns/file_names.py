"""What a file's name says about it."""

from __future__ import annotations

from . import words

# Tools fill these folders, and nobody keeps work in them.
TOOL_FOLDERS = words(
    """node_modules dist target __pycache__ .cache .venv venv .tox .nox .next .nuxt .turbo .parcel-cache .svelte-kit
    .astro .vite .gradle .terraform .pytest_cache .mypy_cache .ruff_cache .hypothesis .nyc_output .dart_tool .eggs
    _cacache htmlcov DerivedData Pods"""
)
TOOL_FOLDER_ENDINGS = (".egg-info", "-dist", "_cache")
VCS_FOLDERS = words(".jj .hg .svn")
# These hold other people's files, under any name at all.
FOREIGN_FOLDERS = words("node_modules .venv venv .tox .nox Pods") | VCS_FOLDERS
OUTPUT_FOLDERS = words("build _build coverage")
# These names mean build output only where git ignores them.
OUTPUT_FOLDERS_IF_IGNORED = words("out bin obj tmp temp cache logs log vendor site public generated gen env .output")
DISPOSABLE_FILES = words(
    """package-lock.json packages.lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum .DS_Store Thumbs.db
    .coverage .eslintcache nohup.out a.out"""
)
DISPOSABLE_ENDINGS = (".pyc", ".pyo", ".o", ".class", ".log", ".lock", ".pid", ".cache", ".tsbuildinfo")

SECRET_FILES = words(
    ".netrc _netrc .npmrc .pypirc .pgpass .my.cnf .s3cfg .boto .dockercfg .dev.vars auth.json .auth.json"
)
SECRET_OPENINGS = (".env", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519")
SECRET_ENDINGS = (
    ".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".keytab", ".kdbx", ".ovpn", ".tfvars",
    ".tfstate",
)  # fmt: skip
# These count as a word of a name, in the singular or the plural.
SECRET_WORDS = words("secret credential cred password passwd passphrase token key")
# These count wherever they stand in a name, however their words are joined.
SECRET_PHRASES = (
    "api key", "access key", "private key", "priv key", "secret key", "signing key", "ssh key", "master key",
    "access token", "auth token", "api token", "refresh token", "bearer token", "client secret", "service account",
    "kube config", "admin sdk", "ht passwd", "recovery code", "backup code",
)  # fmt: skip
SECRET_FOLDERS = words(".ssh .aws .gnupg .kube secrets .secrets")
# Source, prose and pictures are about secrets more often than they hold one.
SOURCE_ENDINGS = (
    ".py", ".pyi", ".ipynb", ".js", ".mjs", ".cjs", ".jsx", ".ts", ".tsx", ".vue", ".svelte", ".astro", ".go", ".rs",
    ".java", ".kt", ".scala", ".swift", ".dart", ".rb", ".php", ".ex", ".exs", ".lua", ".c", ".h", ".cc", ".cpp",
    ".hpp", ".m", ".cs", ".sol", ".proto", ".graphql", ".css", ".scss", ".html", ".svg", ".md", ".mdx", ".rst", ".tex",
)  # fmt: skip
# Git filters that are known not to encrypt: large files, and what strips a notebook's output.
PLAIN_FILTERS = ("lfs", "nbstrip", "nb-clean", "nbdev", "ipynb", "notebook", "jupyter", "strip-output", "dropoutput")
