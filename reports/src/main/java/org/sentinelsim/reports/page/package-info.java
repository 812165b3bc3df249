/** What the templates are filled with. Public for their sake only. */
@NullMarked
package org.sentinelsim.reports.page;

import org.jspecify.annotations.NullMarked;
