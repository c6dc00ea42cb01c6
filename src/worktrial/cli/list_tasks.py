from worktrial.cli.options import AsJson, Config, Dials, Each, Levels, Seed, SuiteName, TaskGlobs


def command(
    suite: SuiteName,
    task: TaskGlobs = None,
    each: Each = None,
    seed: Seed = 0,
    difficulty: Levels = None,
    dial: Dials = None,
    config: Config = None,
    as_json: AsJson = False,
) -> None:
    """List a suite's tasks."""
    from worktrial.cli.output import print_json
    from worktrial.formats.settings import read_settings
    from worktrial.jobs.documents import tasks_document
    from worktrial.jobs.suites import open_suite
    from worktrial.report.terminal import show_table

    if config:  # No setting shapes the list, but a script may give every command the same flags.
        read_settings(config)
    opened = open_suite(suite, seed=seed, tasks=task or (), each=each, difficulty=difficulty, dials=dial or ())
    listed = tasks_document(opened.tasks)
    if as_json:
        print_json(listed)
    else:
        rows = [[entry["id"], entry["scenario"], entry["title"]] for entry in listed["tasks"]]
        show_table(["id", "scenario", "title"], rows, text_columns=(0, 1, 2))
