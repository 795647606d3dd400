"""Settings, from the environment. docs/operation.md lists the variables."""

import os
import ssl
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
from csp.constants import NONE, SELF
from django.conf.locale import LANG_INFO
from django.utils.translation import to_language

from accounts import push_hosts
from accounts.mail.smtp import MailServer, checked_sender
from portal import environment, hosts

django_stubs_ext.monkeypatch()

environment.read_settings_file()
DATA_DIR = environment.data_folder()
DEBUG = environment.flag("THOUSAND_DEBUG")
SECRET_KEY = os.environ.get("THOUSAND_SECRET_KEY") or environment.secret_key(DATA_DIR)
SECRET_KEY_IS_GIVEN = bool(os.environ.get("THOUSAND_SECRET_KEY"))
HOSTS = hosts.parse(os.environ.get("THOUSAND_HOSTS", ""))
ALLOWED_HOSTS = [*hosts.LOOPBACK, *(host.name for host in HOSTS)]
DATABASE_URL, REDIS_URL = environment.server_urls()
THOUSAND_PACE = environment.number("THOUSAND_PACE", 1)
MAKES_BACKUPS = environment.flag("THOUSAND_BACKUPS", default=True)
METRICS_TOKEN = environment.text("THOUSAND_METRICS_TOKEN")

BEHIND_PROXY = environment.flag("THOUSAND_PROXY")
# For links in mail. `thousand serve` sets it again, once it knows where it listens.
PUBLIC_ORIGIN = hosts.public_origin(HOSTS, behind_proxy=BEHIND_PROXY)
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = True
    SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60
    # Django would have HSTS cover subdomains and be preloaded, but other names are not the portal's to bind.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "portal",
    "games.api",
    "games.seasons",
    "games.scorepad",
    "games.daily",
    "games.puzzles",
    "games.tournaments",
    "games.lobby",
    "games.replay",
    "games.tables",
    "games.board",
    "ratings",
    "accounts",
    "core",
    "allauth",
    "allauth.account",
    "django_htmx",
    "template_partials",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.sitemaps",
    "django.contrib.staticfiles",
    "django.forms",
]

MIDDLEWARE = [
    "portal.security.PolicyMiddleware",
    "portal.monitoring.MonitorsMiddleware",
    "portal.door.proxies.ProxyMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "portal.door.disks.FullDiskMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "accounts.submissions.once.see_forms_through",
    "accounts.submissions.once.OnceMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.locale.LocaleMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "accounts.locales.LocaleMiddleware",
    "portal.indexing.IndexingMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "accounts.middleware.LimitMiddleware",
    "portal.door.charsets.CharsetMiddleware",
    "portal.door.members.MembersOnlyMiddleware",
    "accounts.middleware.BanMiddleware",
    "accounts.middleware.SessionEndMiddleware",
    "accounts.submissions.stale.OwnerMiddleware",
    "portal.succession.SuccessionMiddleware",
]
CSRF_FAILURE_VIEW = "accounts.submissions.stale.csrf_failure"
CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "connect-src": [SELF],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "base-uri": [NONE],
    },
}

ROOT_URLCONF = "portal.urls"
ASGI_APPLICATION = "portal.asgi.application"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [environment.ASSETS / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["accounts.submissions.stamps"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.template.context_processors.i18n",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
                "accounts.site.for_templates",
                "portal.indexing.for_templates",
            ],
        },
    },
]
FORM_RENDERER = "accounts.rendering.FormRenderer"
DATA_UPLOAD_MAX_MEMORY_SIZE = 3 * 1024 * 1024

# Storage

DATABASES: dict[str, dict[str, Any]] = {
    "default": {
        "ENGINE": "portal.backends.sqlite3",
        "NAME": DATA_DIR / "thousand.sqlite3",
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that began as a reader cannot wait for the write lock: it would fail at once.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # A commit is on the disk before it is acknowledged. On macOS that takes fullfsync.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
        },
    },
}
if DATABASE_URL:
    DATABASES["default"] = environment.postgres(DATABASE_URL) | {"ENGINE": "portal.backends.postgresql"}
    DATABASES["default"]["OPTIONS"] = {
        "connect_timeout": 5,
        # Otherwise a query to a machine that has vanished holds its thread for hours.
        "keepalives_idle": 10,
        "tcp_user_timeout": 30_000,
        # Under ASGI each request has a thread of its own, so lasting connections would exhaust the server.
        # The pool doubles its wait after every failure to connect, unless it gives up and begins anew.
        "pool": {"min_size": 2, "max_size": 10, "timeout": 5, "reconnect_timeout": 2},
        **DATABASES["default"].get("OPTIONS", {}),
    }
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

CACHES: dict[str, dict[str, Any]] = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        # Rate limits count here, and the default of 300 entries would forget them.
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [environment.ASSETS / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "portal.backends.assets.AssetStorage"},
}

# Background work

CHANNEL_LAYERS: dict[str, dict[str, Any]] = {
    "default": {"BACKEND": "core.realtime.layers.EmbeddedChannelLayer"}
}

CELERY_BROKER_URL = "memory://localhost/"
CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, float] = {"polling_interval": 0.1}
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_DEFAULT_QUEUE = "default"

# Long computations go to other processes, where they slow down nobody's move.
BOT_MOVE_CHOOSER = "games.tables.live.alarms.choose_in_pool"
JOBS_COMPUTE_IN_POOL = True

REDIS_TIMEOUTS = {"socket_connect_timeout": 2, "socket_timeout": 2}
if REDIS_URL:
    CACHES["default"] = {"BACKEND": "portal.backends.caches.SharedCache", "LOCATION": REDIS_URL}
    CHANNEL_LAYERS["default"] = {
        "BACKEND": "core.realtime.layers.SharedChannelLayer",
        "CONFIG": {
            "hosts": [{"address": REDIS_URL, **REDIS_TIMEOUTS}],
            # Pub/sub ignores the database's number, which is all that keeps two portals on one Redis apart.
            "prefix": f"thousand{urlsplit(REDIS_URL).path.strip('/') or 0}",
        },
    }
    BOT_MOVE_CHOOSER = "games.tables.live.alarms.choose_in_worker"
    # A worker is a process of its own already, and one that may have no children.
    JOBS_COMPUTE_IN_POOL = False
    CELERY_BROKER_URL = REDIS_URL
    if urlsplit(REDIS_URL).scheme == "rediss":
        # The cache and the layer verify the certificate unasked. Celery does not.
        CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
    # A sender gives up at once, since players wait behind it. A worker never does.
    CELERY_BROKER_TRANSPORT_OPTIONS = {"max_retries": 0, **REDIS_TIMEOUTS}
    # Otherwise an acknowledgement that Redis misses keeps its place in the prefetch, and the worker starves.
    CELERY_BROKER_TRANSPORT_OPTIONS["ack_emulation"] = False
    CELERY_BROKER_CONNECTION_MAX_RETRIES = None
    CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = True
    CELERY_WORKER_PREFETCH_MULTIPLIER = 1
    CELERY_WORKER_ENABLE_REMOTE_CONTROL = False

# Language

LANGUAGE_CODE = "en"
LOCALE_PATHS = [environment.PACKAGE / "locale"]
_catalogues = sorted(to_language(each.parents[1].name) for each in LOCALE_PATHS[0].glob("*/*/django.po"))
LANGUAGES = [(code, LANG_INFO[code]["name_local"].title()) for code in [LANGUAGE_CODE, *_catalogues]]
LANGUAGE_COOKIE_AGE = 365 * 24 * 60 * 60
LANGUAGE_COOKIE_SAMESITE = "Lax"
TIME_ZONE = "UTC"

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = ["accounts.backends.NameOrEmailBackend"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ["UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword"]
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60
PASSWORD_RESET_TIMEOUT = 24 * 60 * 60

ACCOUNT_ADAPTER = "accounts.adapter.AccountAdapter"
ACCOUNT_LOGIN_METHODS = {"username", "email"}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_CHANGE_EMAIL = True
ACCOUNT_REAUTHENTICATION_REQUIRED = True
ACCOUNT_REAUTHENTICATION_METHODS = ["password"]
ACCOUNT_EMAIL_UNKNOWN_ACCOUNTS = False
# allauth then leaves it to the adapter to say which addresses are taken.
ACCOUNT_PREVENT_ENUMERATION = "strict"
ACCOUNT_PASSWORD_RESET_TOKEN_GENERATOR = "accounts.emails.ResetTokens"
ACCOUNT_EMAIL_SUBJECT_PREFIX = ""
# Guests are logged in, yet need the forms to sign up and log in.
ACCOUNT_AUTHENTICATED_LOGIN_REDIRECTS = False
ACCOUNT_FORMS = {
    "signup": "accounts.forms.SignupForm",
    "login": "accounts.forms.LoginForm",
    "reauthenticate": "accounts.forms.ReauthenticateForm",
    "add_email": "accounts.forms.AddEmailForm",
    "change_password": "accounts.forms.ChangePasswordForm",
    "set_password": "accounts.forms.SetPasswordForm",
    "reset_password": "accounts.forms.ResetPasswordForm",
    "reset_password_from_key": "accounts.forms.ResetPasswordKeyForm",
}
# A whole club may share one address.
ACCOUNT_RATE_LIMITS = {
    "signup": "120/m/ip",
    "login": "120/m/ip",
    "login_failed": "150/5m/ip",
    "confirm_email": "5/15m/key",
    "reset_password": "60/m/ip",
    "reset_password_from_key": "60/m/ip",
}

# Mail

DEFAULT_FROM_EMAIL = checked_sender(environment.text("THOUSAND_MAIL_FROM") or "thousand@localhost")
smtp_url = environment.text("THOUSAND_SMTP_URL")
MAIL_SERVER = MailServer.from_url(smtp_url) if smtp_url else None
if smtp := MAIL_SERVER:
    EMAIL_BACKEND = "accounts.mail.delivery.SMTPBackend"
    EMAIL_HOST, EMAIL_PORT = smtp.host, smtp.port
    EMAIL_HOST_USER, EMAIL_HOST_PASSWORD = smtp.user, smtp.password
    EMAIL_USE_SSL, EMAIL_USE_TLS = smtp.scheme == "smtps", smtp.scheme == "smtp+starttls"
    EMAIL_TIMEOUT = 15
else:
    EMAIL_BACKEND = "accounts.mail.console.ConsoleBackend"
# Only a developer reads mail on the console.
SENDS_MAIL = bool(MAIL_SERVER) or DEBUG

# Web Push

PUSH_HOSTS = push_hosts.parse(environment.text("THOUSAND_PUSH_HOSTS"))

# Logs

LOG_FORMAT = environment.choice("THOUSAND_LOG_FORMAT", "plain", "json")
LOG_LEVEL = environment.choice("THOUSAND_LOG_LEVEL", "warning", "info", "error")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {"()": "portal.backends.logs.PlainFormatter"},
        "json": {"()": "portal.backends.logs.json_formatter"},
    },
    "filters": {"brief": {"()": "portal.backends.logs.BriefOutages"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": LOG_FORMAT, "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": LOG_LEVEL.upper()},
    "loggers": {
        "django": {"handlers": [], "level": "ERROR"},
        # At INFO it notes every connection that it lends.
        "psycopg": {"level": "WARNING"},
    },
}
