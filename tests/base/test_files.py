import stat
import sys

import pytest

from kktcheck.base.files import write_file


@pytest.mark.skipif(sys.platform == "win32", reason="it has no such permissions")
def test_a_private_file_stays_private_when_it_is_replaced(tmp_path):
    path = tmp_path / "marks.csv"
    path.touch(0o600)
    write_file(str(path), "new")
    assert (path.read_text(), stat.S_IMODE(path.stat().st_mode)) == ("new", 0o600)
