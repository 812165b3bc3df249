/** Every picture, drawn with JFreeChart: for a page, a file or a notebook. */
@NullMarked
package org.sentinelsim.reports.chart;

import org.jspecify.annotations.NullMarked;
