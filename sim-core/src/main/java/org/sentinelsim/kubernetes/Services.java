package org.sentinelsim.kubernetes;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.sentinelsim.kernel.Address;
import org.sentinelsim.kernel.Dns;
import org.sentinelsim.kernel.Time;
import org.sentinelsim.kubernetes.spec.KubernetesConf;
import org.sentinelsim.kubernetes.spec.ReleaseSpec;
import org.sentinelsim.node.Installation;

/** The Services and DNS names of one release. They show its pods as those were a moment ago. */
final class Services {
    /** kube-proxy rewrites its rules no more often than this. */
    private static final long PROXY_PERIOD = Time.SECOND;

    /** Lists of these have one for each ordinal. */
    private record Backend(@Nullable String ip, boolean ready, boolean terminating, boolean isMaster) {
        static final Backend NONE = new Backend(null, false, false, false);

        boolean isHealthy() {
            return ready && !terminating;
        }
    }

    private final StatefulSet set;
    private final ControlPlane plane;
    private final ReleaseSpec release;
    private final long cache;
    private final long cachePhase;
    /** Where each Service's ports lead, as far as that was asked since kube-proxy last changed its rules. */
    private final Map<Address, List<Address>> rules = new HashMap<>();

    private List<Backend> latest = List.of();
    private List<Backend> inDns = List.of();
    private List<Backend> inProxy = List.of();
    private long heardAt = Time.LONG_AGO;
    private long proxySyncAt = Time.LONG_AGO;
    private boolean settled;

    Services(StatefulSet set) {
        this.set = set;
        this.plane = set.plane;
        this.release = set.spec;
        this.cache = plane.spec.get(KubernetesConf.DNS_CACHE);
        this.cachePhase = cache == 0 ? 0 : plane.rng.nextLong(cache);
    }

    /** Creates them. Until {@link #settle} they lead to the pods where those are at first. */
    void publish() {
        Dns dns = plane.network.dns();
        dns.register(release.headless(), () -> anyOf(ips(inDns, this::hasName)));
        String serviceIp = release.serviceIp();
        dns.register(release.name(), () -> serviceIp);
        forward(serviceIp, () -> serving(backend -> true));
        forward(release.masterServiceIp(), () -> serving(Backend::isMaster));
        List<Backend> first = new ArrayList<>();
        for (PodSlot slot : set.slots) {
            int ordinal = slot.spec.ordinal();
            dns.register(release.hostname(ordinal), () -> hasName(inDns.get(ordinal)) ? inDns.get(ordinal).ip : null);
            String ownIp = release.ownServiceIp(ordinal);
            dns.register(release.ownService(ordinal), () -> ownIp);
            forward(ownIp, () -> ips(List.of(inProxy.get(ordinal)), backend -> true));
            String ip = slot.server.node().address().host();
            first.add(new Backend(ip, true, false, ordinal == release.get(KubernetesConf.FIRST_MASTER)));
        }
        inDns = first;
        proxy(first);
    }

    /** From time 0 they follow the pods. */
    void settle() {
        settled = true;
        latest = backends();
        inDns = latest;
        proxy(latest);
    }

    private void proxy(List<Backend> backends) {
        inProxy = backends;
        rules.clear();
    }

    private void forward(String ip, Supplier<List<String>> to) {
        for (Installation container : set.slots.get(0).installations()) {
            Address front = container.node().address().or(ip, 0);
            Function<Address, List<Address>> rule = service ->
                    to.get().stream().map(host -> service.or(host, 0)).toList();
            plane.network.forward(front, () -> rules.computeIfAbsent(front, rule));
        }
    }

    private boolean hasName(Backend backend) {
        return backend.isHealthy() || release.get(KubernetesConf.PUBLISH_NOT_READY);
    }

    /** Terminating pods that are still ready serve only while no other does. */
    private List<String> serving(Predicate<Backend> selector) {
        List<String> ready = ips(inProxy, selector.and(Backend::isHealthy));
        return ready.isEmpty() ? ips(inProxy, selector.and(Backend::ready)) : ready;
    }

    private static List<String> ips(List<Backend> backends, Predicate<Backend> wanted) {
        List<String> ips = new ArrayList<>(1);
        for (Backend backend : backends) {
            if (backend.ip != null && wanted.test(backend)) ips.add(backend.ip);
        }
        return ips;
    }

    private @Nullable String anyOf(List<String> ips) {
        return ips.isEmpty() ? null : ips.get(ips.size() == 1 ? 0 : plane.rng.nextInt(ips.size()));
    }

    private List<Backend> backends() {
        List<Backend> backends = new ArrayList<>();
        for (PodSlot slot : set.slots) {
            PodStatus status = slot.pod == null ? null : slot.pod.status;
            backends.add(
                    status == null || status.ip == null
                            ? Backend.NONE
                            : new Backend(status.ip, status.isReady(), status.deleted, status.labelledMaster));
        }
        return backends;
    }

    void refresh() {
        List<Backend> changed = backends();
        if (!settled || changed.equals(latest)) return;
        latest = changed;
        heardAt = Math.max(heardAt + 1, plane.now() + plane.draw(KubernetesConf.ENDPOINT_DELAY));
        // Sentinels look the names up all the time, so a cached answer is renewed as soon as it expires.
        long cached = cache == 0 ? 0 : Math.floorMod(cachePhase - heardAt, cache);
        plane.after(heardAt + cached - plane.now(), () -> inDns = changed);
        if (heardAt > proxySyncAt) proxySyncAt = Math.max(heardAt, proxySyncAt + PROXY_PERIOD);
        plane.after(proxySyncAt - plane.now(), () -> proxy(changed));
    }
}
