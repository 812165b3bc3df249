# Starts $jar, for the launchers of a checkout and of an installation, which also set $playground, $live and $cache.
# JAVA_HOME chooses the JDK, and JAVA_OPTS adds options for it, such as -Xmx512m.
# shellcheck shell=sh disable=SC2154,SC2086

fail() {
    echo "sentinel-sim: $1" >&2
    exit 2
}

java=$(command -v "${JAVA_HOME:+$JAVA_HOME/bin/}java") ||
    fail "needs Java 17 or newer, and cannot find it ${JAVA_HOME:+in JAVA_HOME or }on the PATH"

# Java decodes arguments and file names by the locale.
export LC_ALL=C.UTF-8

# The classes that a run loads, in an archive that the JVM maps in half the time. It fits one jar and one JDK.
archive_classes() {
    classes=$cache/classes-$(TZ=UTC ls -lin "$jar" "$(readlink -f "$java")" | cksum | tr -dc 0-9).jsa
    if [ -f "$classes" ]; then return; fi
    scratch=$(mkdir -p "$cache" 2>/dev/null && mktemp -d "$cache/training.XXXXXX" 2>/dev/null) || return 0
    # If this fails, the empty file keeps it from being tried at every start.
    "$java" -XX:ArchiveClassesAtExit="$scratch/classes" -XX:+UseSerialGC -XX:TieredStopAtLevel=1 -jar "$jar" \
        run equal-down-after --out "$scratch/out" </dev/null >/dev/null 2>&1 || touch "$scratch/classes"
    find "$cache" -maxdepth 1 -name 'classes-*.jsa' ! -newer "$jar" -exec rm -f {} +
    mv -f "$scratch/classes" "$classes"
    rm -rf "$scratch"
}

launch() {
    archive_classes
    given="${JAVA_OPTS-} ${JAVA_TOOL_OPTIONS-} ${JDK_JAVA_OPTIONS-} ${_JAVA_OPTIONS-}"
    # The optimising compiler doubles the speed of a long job, and the time of a short one. Left to itself, it inlines
    # so much rare code that it needs three times as long, and the result is slower. Runs allocate faster than memory
    # is fetched by default. Allowed only its usual 1 % of the time, the collector takes gigabytes, which is slower too.
    case ${1-} in
        sweep | tune | forecast | explore | audit | verify)
            options='-XX:+UseParallelGC -XX:GCTimeRatio=19 -XX:FreqInlineSize=70 -XX:InlineSmallCode=1500 -XX:MaxInlineLevel=6
                -XX:Tier4InvocationThreshold=60000 -XX:Tier4MinInvocationThreshold=20000 -XX:Tier4CompileThreshold=150000
                -XX:Tier4BackEdgeThreshold=300000 -XX:AllocatePrefetchDistance=512'
            ;;
        *) options='-XX:+UseSerialGC -XX:TieredStopAtLevel=1' ;;
    esac
    # By default the heap starts at a share of the machine's memory, and a long run fills all of that.
    if [ "${1-}" = run ]; then
        options="$options -Xmn48m"
        case $given in *-Xm[sx]* | *HeapSize*) ;; *) options="$options -Xms192m" ;; esac
    fi
    if grep -qsF '[madvise]' /sys/kernel/mm/transparent_hugepage/enabled; then
        options="$options -XX:+UseTransparentHugePages"
    fi
    case $given in *+Use*GC*) options= ;; esac
    if [ -t 2 ] && [ "${TERM-}" != dumb ]; then terminal=true; else terminal=false; fi
    # Commands to copy begin as this one did. The shell has turned a name on the PATH into a path.
    called=$0
    if [ "$(command -v "${0##*/}")" = "$0" ]; then called=${0##*/}; elif [ "${0##*/}" = "$0" ]; then called=./$0; fi
    set -f
    exec "$java" $options -XX:SharedArchiveFile="$classes" -Xlog:disable -XX:-UsePerfData -Dsentinelsim.launcher="$called" \
        -Dsentinelsim.playground="$playground" -Dsentinelsim.live="$live" -Dsentinelsim.terminal=$terminal \
        ${JAVA_OPTS-} -jar "$jar" "$@"
}
