from tools.website.cache import PACKAGE_DIRECTORY, create_versioned_directory, list_package_files


def test_create_versioned_directory_deletes_stale_version(tmp_path):
    source_file = tmp_path / "module.py"
    source_file.write_text("one")
    first = create_versioned_directory(tmp_path / "cache", [source_file])
    assert create_versioned_directory(tmp_path / "cache", [source_file]) == first
    source_file.write_text("two")
    assert create_versioned_directory(tmp_path / "cache", [source_file]) != first and not first.exists()


def test_list_package_files_omits_only_excluded_subpackages():
    omitted = set(list_package_files()) - set(list_package_files("checker"))
    assert omitted == set((PACKAGE_DIRECTORY / "checker").rglob("*.py"))
