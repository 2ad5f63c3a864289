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
OUTPUT_FOLDERS = words("build _build coverage")
# These names mean build output only where git ignores them.
OUTPUT_FOLDERS_IF_IGNORED = words("out bin obj tmp temp cache logs log vendor site public generated gen env .output")
DISPOSABLE_FILES = words(
    """package-lock.json packages.lock.json npm-shrinkwrap.json pnpm-lock.yaml bun.lockb go.sum .DS_Store Thumbs.db
    .coverage .eslintcache nohup.out a.out"""
)
DISPOSABLE_ENDINGS = (".pyc", ".pyo", ".o", ".class", ".log", ".lock", ".pid", ".cache", ".tsbuildinfo")

SECRET_FILES = words(".netrc .npmrc .pypirc .pgpass .htpasswd .git-credentials .dev.vars kubeconfig")
SECRET_OPENINGS = (".env", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519", "service-account", "service_account")
SECRET_ENDINGS = (".env", ".pem", ".key", ".p8", ".p12", ".pfx", ".ppk", ".jks", ".keystore", ".tfvars", ".tfstate")
SECRET_WORDS = words("secret secrets credential credentials password passwords token tokens apikey key keys")
SECRET_FOLDERS = words(".ssh .aws .gnupg .kube secrets .secrets")
# A source file is about secrets more often than it holds one.
SOURCE_ENDINGS = (".py", ".js", ".jsx", ".ts", ".tsx", ".go", ".rs", ".java", ".rb", ".c", ".h", ".cs", ".css", ".md")
