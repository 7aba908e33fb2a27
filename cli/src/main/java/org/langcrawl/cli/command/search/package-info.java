/** The search command. */
@NullMarked
package org.langcrawl.cli.command.search;

import org.jspecify.annotations.NullMarked;
