"""Settings for a laptop by default, and for a host behind a TLS proxy once SCRAWL_URL is set."""

from pathlib import Path

import django

from scrawl_site import environment as env
from scrawl_site.data_folder import open_data_folder, secret_key

_PACKAGE = Path(__file__).resolve().parent
# A wheel keeps templates and static files inside the package; a checkout keeps them beside it.
BASE_DIR = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent
DATA_DIR = open_data_folder()

DEBUG = env.switch("SCRAWL_DEBUG", False)
SECRET_KEY = env.text("SCRAWL_SECRET_KEY") or secret_key(DATA_DIR)
# Servers that share a database must share a key, so unless given one they agree on it there.
SHARE_SECRET_KEY = bool(env.text("DATABASE_URL")) and not env.text("SCRAWL_SECRET_KEY")
DATABASES = {"default": env.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

ROOT_URLCONF = "scrawl_site.urls"
WSGI_APPLICATION = "scrawl_site.wsgi.application"
LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

INSTALLED_APPS = [
    "scrawl_site",
    "game.accounts",
    "game.campaigns",
    "game.once",
    "game.play",
    "game.journal",
    "game.reference",
    "game.atlas",
    "game.homebrew",
    "game.archive",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django_htmx",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "scrawl_site.static_files.StaticFilesMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "csp.middleware.CSPMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "game.accounts.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "scrawl_site.middleware.refuse_huge_uploads",
    "game.campaigns.races.StaleMiddleware",
    "game.archive.middleware.ExplainNewerSaves",
    "game.archive.middleware.KeepWithinLimits",
    "game.journal.allowance.ration_markdown",
]

_CACHED_LOADER = ("django.template.loaders.cached.Loader", ["django.template.loaders.filesystem.Loader"])
_PARTIALS = "template_partials.templatetags.partials"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [BASE_DIR / "templates", Path(django.__file__).parent / "forms" / "templates"],
        "OPTIONS": {
            # Partials are wired by hand because their app config imports the whole of Django's admin.
            "loaders": [("template_partials.loader.Loader", [_CACHED_LOADER])],
            "libraries": {"partials": _PARTIALS},
            "builtins": [
                _PARTIALS,
                "django.templatetags.static",
                "scrawl_site.templatetags.icons",
                "scrawl_site.templatetags.jinja",
                "game.once.templatetags.tickets",
            ],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [BASE_DIR / "templates"],
        "OPTIONS": {"environment": "scrawl_site.jinja.environment"},
    },
]
FORM_RENDERER = "django.forms.renderers.TemplatesSetting"

STATIC_URL = "/static/"
STATICFILES_DIRS = [BASE_DIR / "static"]
WHITENOISE_USE_FINDERS = True
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "scrawl_site.static_files.VersionedStorage"},
}

MAX_UPLOAD_BYTES = 100 * 2**20
DATA_UPLOAD_MAX_MEMORY_SIZE = 10 * 2**20
DATA_UPLOAD_MAX_NUMBER_FILES = 20

AUTHENTICATION_BACKENDS = ["game.accounts.sessions.Backend"]
LOGIN_URL = "login"
LOGIN_REDIRECT_URL = "/characters/"
LOGOUT_REDIRECT_URL = "landing"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
CSRF_FAILURE_VIEW = "scrawl_site.views.refuse_stale_form"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword"]
]

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": ["'self'"],
        "img-src": ["'self'", "data:"],
        "object-src": ["'none'"],
        "base-uri": ["'none'"],
        "form-action": ["'self'"],
        "frame-ancestors": ["'none'"],
    }
}

_URL = env.public_url()
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *env.words("SCRAWL_ALLOWED_HOSTS")]
TRUSTED_PROXIES = env.networks("SCRAWL_TRUSTED_PROXIES", "127.0.0.1,::1" if _URL else "")
SIGNUP_OPEN = env.switch("SCRAWL_SIGNUP_OPEN", True)
SIGNUPS_PER_HOUR = env.number("SCRAWL_SIGNUPS_PER_HOUR", 30 if _URL else 300)
ACCOUNT_CAMPAIGNS = env.number("SCRAWL_ACCOUNT_CAMPAIGNS", 200 if _URL else 0)
ACCOUNT_MEGABYTES = env.number("SCRAWL_ACCOUNT_MEGABYTES", 100 if _URL else 0)

if _URL:
    ALLOWED_HOSTS.append(str(_URL.hostname))
    CSRF_TRUSTED_ORIGINS = [f"https://{_URL.netloc}"]
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SECURE_SSL_HOST = _URL.netloc
    SECURE_REDIRECT_EXEMPT = [r"^health/$"]
    SECURE_HSTS_SECONDS = 30 * 24 * 60 * 60
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    SECURE_HSTS_PRELOAD = True
    SESSION_COOKIE_SECURE = True
    CSRF_COOKIE_SECURE = True

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"format": "{asctime} {levelname} {name}: {message}", "style": "{"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    # Without its own handlers, Django reports errors here even when DEBUG is off.
    "loggers": {"django": {"handlers": [], "level": "WARNING"}, "game": {"level": "INFO"}},
}
