/*
 * Preloaded into each server. A config rewrite ends by renaming the new file over the old one; here that first sleeps.
 * The file "config-write" in the working directory lists durations in microseconds, which are used in turn.
 */
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

#define MAX_DURATIONS 256

static long next_duration(void) {
    static unsigned turn;
    long durations[MAX_DURATIONS];
    unsigned count = 0;
    FILE *list = fopen("config-write", "r");
    if (list == NULL) return 0;
    while (count < MAX_DURATIONS && fscanf(list, "%ld", &durations[count]) == 1) count++;
    fclose(list);
    return count == 0 ? 0 : durations[turn++ % count];
}

int rename(const char *from, const char *to) {
    const char *extension = strrchr(to, '.');
    if (extension != NULL && strcmp(extension, ".conf") == 0) {
        long micros = next_duration();
        struct timespec left = {micros / 1000000, micros % 1000000 * 1000};
        while (nanosleep(&left, &left) != 0) continue;
    }
    return renameat(AT_FDCWD, from, AT_FDCWD, to);
}
