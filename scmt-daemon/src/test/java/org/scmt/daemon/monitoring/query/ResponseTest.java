package org.scmt.daemon.monitoring.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.nodes.Health;
import org.scmt.daemon.app.Fixtures;

class ResponseTest {
    static final List<HostMetrics> NODES = List.of(
            Fixtures.measured(1, Health.DOWN, Map.of()),
            Fixtures.measured(3, Health.UP, Map.of("memory_available", 1432.5 * 1024 * 1024, "cpu", 50.0)));

    static String request(String parts) {
        return "<Envelope><Body actor='ada'><Request action='Query'><Object>Node</Object>" + parts
                + "</Request></Body></Envelope>";
    }

    @Test
    void theAnswerHasThePromisedShape() {
        String parts =
                "<Get name='NodeId'/><Get name='Available/Memory' units='MB'/><Where name='State' op='eq'>Up</Where><Where name='Configured/Processors' op='ge'>4</Where>";
        assertThat(Response.to("\ufeff\r\n<?xml version='1.0'?>\r\n" + request(parts), NODES)
                        .xml())
                .isEqualTo("""
                <Envelope><Body actor="root"><Response action="Query">
                  <Count>1</Count><Total>2</Total>
                  <Data name="NodeList" type="xml">
                    <Node><NodeId>node-3</NodeId><Available><Memory units="MB">1432.5</Memory></Available></Node>
                  </Data>
                  <Status><Value>Success</Value><Code>000</Code><Message>1 node(s) found</Message></Status>
                </Response></Body></Envelope>
                """);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            <Where name='Available/Memory' op='gt' units='GB'>1.3</Where>   | <Count>1<
            <Where name='Available/Memory' op='lt' units='KB'>9999999</Where> | <Count>1<
            <Where name='NodeState' value='down'/><Get name='Available'/>   | <Node><Available><Processors>0</Processors></Available></Node>
            <Get name='Available/Processors'/>                              | <Processors>2</Processors>
            <Get name='Configured/Memory' units='gb'/>                      | <Memory units="GB">2</Memory>
            <Get name='Network'/>                                           | <Device name="eth0" type="Ethernet"><Port number="1"><BytesIn>5</BytesIn>
            <!-- nothing is all -->                                         | <State>Down</State><Arch>arm64</Arch><OpSys>debian 12</OpSys>
            """)
    void fieldsAndUnits(String parts, String expected) {
        assertThat(Response.to(request(parts), NODES).xml()).contains(expected, "Success");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            <Get name='&lt;Colour'/>                          | no field &apos;&lt;Colour
            <Get name='Available/Memory' units='TB'/>         | units is one of
            <Get name='NodeId' units='MB'/>                   | has no units
            <Where name='State' op='like'>Up</Where>          | op is one of
            <Where name='State' conj='Or'>Up</Where>          | no attribute
            <Where name='Configured/Processors'>four</Where>  | with a number
            <Where name='Configured'>4</Where>                | has several
            <Set name='State'/>                               | not &apos;Set
            <Get>                                             | malformed at line 1
            """)
    void aFaultIsAFailureStatus(String parts, String complaint) {
        assertThat(Response.to(request(parts), NODES).xml()).contains("<Value>Failure</Value>", complaint);
    }

    @Test
    void limitsAreFailuresToo() {
        assertThat(Response.to("<!DOCTYPE a [<!ENTITY b 'c'>]>" + request(""), NODES)
                        .xml())
                .contains("Failure", "no DTD");
        assertThat(Response.to(request(" ".repeat(70_000)), NODES).xml()).contains("Failure", "64 KiB");
        assertThat(Response.to(request("<a>".repeat(5000) + "</a>".repeat(5000)), NODES)
                        .xml())
                .contains("Failure", "depth");
    }

    @Property(seed = "10", tries = 500)
    void aDamagedQueryStillGetsAStatus(@ForAll @IntRange(max = 150) int place, @ForAll char likelyMistake) {
        StringBuilder query = new StringBuilder(
                request("<Get name='Available/Swap' units='KB'/><Where name='Arch' op='ne'>x</Where>"));
        query.setCharAt(place, likelyMistake);
        assertThat(Response.to(query.toString(), NODES).xml()).containsPattern("<Code>(000|300)</Code>");
    }
}
