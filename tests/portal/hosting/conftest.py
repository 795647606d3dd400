import pytest

from accounts.models import User
from portal.folder import DataFolder
from tests.accounts.visitors import PASSWORD
from tests.games.tables.tables import client_of


@pytest.fixture
def host(db):
    return client_of(User.objects.create_superuser("Хозяин", "host@example.com", PASSWORD))


@pytest.fixture
def folder(tmp_path, settings):
    settings.DATA_DIR = tmp_path
    folder = DataFolder(tmp_path)
    folder.backups.mkdir()
    return folder
