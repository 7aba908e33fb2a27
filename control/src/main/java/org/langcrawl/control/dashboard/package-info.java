/** The live dashboard: a server on loopback, and what it answers. */
@NullMarked
package org.langcrawl.control.dashboard;

import org.jspecify.annotations.NullMarked;
