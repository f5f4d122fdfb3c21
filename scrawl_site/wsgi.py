import os

from django.conf import settings
from django.core.wsgi import get_wsgi_application
from django.db import connection

from scrawl_site import locks

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "scrawl_site.settings")
locks.mark_in_use(settings.DATA_DIR)
application = get_wsgi_application()

if settings.SHARE_SECRET_KEY:
    from game.accounts.models import SharedKey

    settings.SECRET_KEY = SharedKey.agree_on(settings.SECRET_KEY)
    connection.close()
