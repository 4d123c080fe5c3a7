"""Read the sources, but for the files that the cache has unchanged."""

from leafnote.cache.reader import Cache
from leafnote.cache.writer import CacheWriter
from leafnote.compiler.survey import Survey
from leafnote.formats.config import combined
from leafnote.sources.memory_folder import MemoryFolder
from leafnote.store.settings import read_settings
from leafnote.store.shelf import read_files
from leafnote.store.snapshot import Snapshot
from leafnote.store.stack import Known, Stack

FILES_PER_BATCH = 1000  # Work is committed in batches, so that a hook that is cut short keeps its progress.


def known(cache: Cache) -> Known:
    writer = CacheWriter(cache)
    return Known({source.id: writer.files(source.place) for source in cache.project.sources}, writer.configs())


def read_stack(cache: Cache, survey: Survey | None = None) -> Stack:
    """The sources as they are now. The cache is not changed."""
    return Stack(cache.project, known(cache), survey.stamps if survey else None)


def read_snapshot(cache: Cache, folder: MemoryFolder) -> Snapshot:
    writer = CacheWriter(cache)
    return Snapshot(cache.project, folder, writer.files(folder.place), writer.configs().get(folder.id))


def read_changed(cache: Cache, survey: Survey) -> tuple[Stack, Survey]:
    """The same, with the files that changed kept in the cache, and a new survey if there are other sources now."""
    project, writer = cache.project, CacheWriter(cache)
    configs = writer.configs()
    configs = {one.id: read_settings(project, one, configs.get(one.id)) for one in project.folders}
    wanted = combined(configs[one.id] for one in project.folders if not one.below).rule_files
    if project.found is None or project.found.setting != wanted:
        project.search(wanted)
        survey = Survey(project)
    earlier = Known(known(cache).files, configs)
    for source in project.sources:
        files, stamps = earlier.files[source.id], survey.stamps.get(source.id, {})
        changed = [file for file, stamp in stamps.items() if file not in files or files[file].stamp != stamp]
        for start in range(0, len(changed), FILES_PER_BATCH):
            read, _ = read_files(
                source, {file: stamps[file] for file in changed[start : start + FILES_PER_BATCH]}, files
            )
            with writer.transaction():
                writer.mark_unfinished()
                writer.put_files(source.id, read)
            files |= read
    with writer.transaction():
        writer.keep_sources(list(earlier.files))
        for source_id, files in earlier.files.items():
            writer.drop_files(source_id, files.keys() - survey.stamps.get(source_id, {}).keys())
    return Stack(project, earlier, survey.stamps), survey
