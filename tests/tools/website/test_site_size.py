import pytest

from tools.export import count_bytes, export_site


@pytest.mark.slow
def test_full_site_stays_under_100_mb(exported_sites):
    site_directory = exported_sites.directory / "full"  # beside the previews, to share their cache
    export_site(site_directory)
    assert count_bytes(exported_sites.directory / "course") < count_bytes(site_directory) < 100_000_000
