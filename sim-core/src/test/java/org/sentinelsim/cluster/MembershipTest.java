package org.sentinelsim.cluster;

import static org.assertj.core.api.Assertions.assertThat;
import static org.sentinelsim.Fault.command;
import static org.sentinelsim.Fault.crash;
import static org.sentinelsim.Fault.restart;
import static org.sentinelsim.Rig.address;
import static org.sentinelsim.Rig.after;
import static org.sentinelsim.Rig.assertMeets;
import static org.sentinelsim.Rig.atEnd;
import static org.sentinelsim.Rig.loggers;
import static org.sentinelsim.Rig.replies;
import static org.sentinelsim.Rig.run;
import static org.sentinelsim.Rig.times;
import static org.sentinelsim.cluster.Clusters.SIX;
import static org.sentinelsim.cluster.Clusters.member;
import static org.sentinelsim.cluster.Clusters.withReplica;

import java.util.Map;
import org.junit.jupiter.api.Test;
import org.sentinelsim.Deployment;
import org.sentinelsim.Fault;
import org.sentinelsim.Run;
import org.sentinelsim.Simulation;
import org.sentinelsim.metrics.Metric;
import org.sentinelsim.scenario.Verb;

class MembershipTest {
    @Test
    void aNodeThatMeetsOneIsSoonKnownToAllAndCanBePromoted() {
        Deployment grown = SIX.set("nodes.new", Map.of("role", "master", "slots", "none"))
                .at("1s", Fault.of(Verb.ADD, "new"))
                .at("2s", command("new", "CLUSTER MEET m3"))
                .at("6s", command("new", "CLUSTER REPLICATE m1"));
        assertThat(member(after(1.9, grown), "new").known()).isEqualTo(1);
        assertThat(member(after(10, grown), "r2").known()).isEqualTo(7);
        Run run = run(grown.at("15s", crash("m1", "r1")));
        assertThat(run.metrics().masters().get("m1").get(Metric.FINAL_MASTER)).isEqualTo("new");
        assertMeets(run, "writes_lost=0");
    }

    @Test
    void gossipBringsAForgottenNodeBackAfterAMinuteUnlessForgettingSpreads() {
        Deployment forgotten = SIX.duration("80s").at("1s", command("m1", "CLUSTER FORGET r3"));
        assertThat(member(after(60, forgotten), "m1").known()).isEqualTo(5);
        assertThat(member(atEnd(forgotten), "m1").known()).isEqualTo(6);
        assertThat(member(atEnd(forgotten.engine("redis-7.2")), "m2").known()).isEqualTo(5);
    }

    @Test
    void aNodeIsFollowedToItsNewAddress() {
        Deployment moved =
                SIX.set("server.appendonly", true).at("2s", restart("m1").with("lose", "address"));
        Simulation end = atEnd(moved);
        assertThat(member(end, "r1").server().following()).isEqualTo(address(end, "m1"));
        assertMeets(moved, "failovers=0", "writes_lost=0", "write_outage_ms<3000");
    }

    @Test
    void aSpareReplicaMovesToAMasterThatHasNone() {
        Deployment spare = withReplica(SIX, "spare", "m3").at("2s", crash("r1"));
        Run run = run(spare);
        assertThat(loggers(run, "migrating-to-orphan")).hasSize(1).isSubsetOf("r3", "spare");
        assertThat(times(run, "migrating-to-orphan").get(0)
                        - times(run, "marked-failing").get(0))
                .isBetween(5000L, 5300L);
        assertMeets(spare.duration("40s").at("25s", crash("m1")), "failovers=1", "writes_lost=0");
        assertThat(run(spare.set("server.cluster-migration-barrier", 2)).events("migrating-to-orphan"))
                .isEmpty();
        assertThat(run(spare.set("server.cluster-allow-replica-migration", false))
                        .events("migrating-to-orphan"))
                .isEmpty();
    }

    @Test
    void refusesAsRedisDoes() {
        Run run = run(SIX.at("1s", command("m1", "CLUSTER FAILOVER"))
                .at("2s", command("r1", "CLUSTER FORGET m1"))
                .at("3s", command("m1", "CLUSTER REPLICATE m2"))
                .at("4s", command("r1", "CLUSTER REPLICATE r2"))
                .at("5s", command("m2", "CLUSTER ADDSLOTS 7")));
        assertThat(replies(run))
                .containsExactly(
                        "ERR You should send CLUSTER FAILOVER to a replica",
                        "ERR Can't forget my master!",
                        "ERR To set a master the node must be empty and without assigned slots.",
                        "ERR I can only replicate a master, not a replica.",
                        "ERR Slot 7 is already busy");
    }
}
