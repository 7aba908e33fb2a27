package org.langcrawl.engine;

import org.langcrawl.engine.fetch.FetchOutcome;

/** An outcome, and when it reached its task. Its site rests from then, though the task may be busy for longer. */
public record Arrival(FetchOutcome outcome, long at) {}
