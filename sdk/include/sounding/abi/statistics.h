/* Intervals and tests for the numbers in a metric's own tables, by the method of its figures. The
 * question is the independent unit, so each ratio is one question's: the records that counted, over
 * its records. Since 1.1. */
#ifndef SOUNDING_ABI_STATISTICS_H
#define SOUNDING_ABI_STATISTICS_H

#include <sounding/abi.h>

#ifdef __cplusplus
extern "C" {
#endif

#define SOUNDING_STATISTICS "sounding.statistics/1"

/* What cannot be known is NaN. */
typedef struct sounding_estimate {
  double value;
  double low; /* The ends of the 95% interval. */
  double high;
  double p_value; /* Of a difference. */
} sounding_estimate;

typedef struct sounding_statistics {
  uint32_t size;
  /* The rate over all the questions. */
  sounding_status (*rate)(sounding_call* call, const sounding_ratio* questions, size_t count,
                          sounding_estimate* estimate);

  /* The second rate less the first. Both lists have the same questions in the same order. */
  sounding_status (*difference)(sounding_call* call, const sounding_ratio* first,
                                const sounding_ratio* second, size_t count,
                                sounding_estimate* estimate);
} sounding_statistics;

#ifdef __cplusplus
}
#endif

#endif
