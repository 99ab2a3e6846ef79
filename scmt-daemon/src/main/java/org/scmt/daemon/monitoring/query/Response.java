package org.scmt.daemon.monitoring.query;

import static java.util.stream.Collectors.joining;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.QueryAnswer;
import org.scmt.invoked.Refusal;

/** Builds the XML answer to a query. Errors are also reported in XML. */
public final class Response {
    /** Any code but 000 is a failure. */
    private static final String BAD_REQUEST = "300";

    private final StringBuilder xml = new StringBuilder("<Envelope><Body actor=\"root\"><Response action=\"Query\">\n");

    private Response() {}

    public static QueryAnswer to(String request, List<HostMetrics> nodes) {
        Query query;
        try {
            query = Query.parse(request);
        } catch (Refusal refusal) {
            return new Response().end(false, refusal.getMessage());
        }
        List<HostMetrics> found = nodes.stream()
                .filter(node -> query.wheres().stream().allMatch(where -> where.test(node)))
                .toList();
        Response response = new Response();
        response.xml.append("  " + element("Count", found.size()) + element("Total", nodes.size()) + "\n");
        response.xml.append("  <Data name=\"NodeList\" type=\"xml\">\n");
        found.forEach(node ->
                response.xml.append("    <Node>").append(fields(query, node)).append("</Node>\n"));
        response.xml.append("  </Data>\n");
        return response.end(true, found.size() + " node(s) found");
    }

    private QueryAnswer end(boolean success, String message) {
        xml.append("  <Status>")
                .append(element("Value", success ? "Success" : "Failure"))
                .append(element("Code", success ? "000" : BAD_REQUEST))
                .append(element("Message", message));
        return new QueryAnswer(success, xml + "</Status>\n</Response></Body></Envelope>\n");
    }

    private static String fields(Query query, HostMetrics node) {
        Map<String, String> sections = new LinkedHashMap<>();
        query.gets().forEach((field, unit) -> {
            String[] path = field.path().split("/", -1);
            String content = field.isNumber()
                    ? number(path[1], field, unit, node)
                    : field == NodeField.NETWORK ? devices(node) : escaped(field.word(node));
            sections.merge(path[0], content, String::concat);
        });
        sections.values().removeIf(String::isEmpty);
        return sections.entrySet().stream()
                .map(section -> "<" + section.getKey() + ">" + section.getValue() + "</" + section.getKey() + ">")
                .collect(joining());
    }

    private static String number(String name, NodeField field, Query.Unit unit, HostMetrics node) {
        return field.number(node).stream()
                .mapToObj(value -> field.isSize()
                        ? measure(name, unit.name(), unit.of(value).toPlainString())
                        : element(name, Math.round(value)))
                .collect(joining());
    }

    private static String devices(HostMetrics node) {
        StringBuilder devices = new StringBuilder();
        node.ports().stream()
                .collect(Collectors.groupingBy(
                        port -> port.name().split(":", -1)[0], LinkedHashMap::new, Collectors.toList()))
                .forEach((name, ports) -> devices.append("<Device name=\"" + escaped(name) + "\" type=\""
                                + ports.get(0).type() + "\">")
                        .append(ports.stream().map(Response::port).collect(joining()))
                        .append("</Device>"));
        return devices.toString();
    }

    private static String port(HostMetrics.Port port) {
        return "<Port number=\"" + escaped((port.name() + ":1").split(":", -1)[1]) + "\">"
                + element("BytesIn", port.bytesIn()) + element("BytesOut", port.bytesOut())
                + rounded("RateIn", "B/s", port.rateIn()) + rounded("RateOut", "B/s", port.rateOut())
                + element("Errors", port.errors()) + rounded("Speed", "Mb/s", port.speed())
                + optional("RemoteDevice", port.remoteDevice()) + optional("RemotePort", port.remotePort())
                + counters(port) + "</Port>";
    }

    private static String counters(HostMetrics.Port port) {
        return Stream.ofNullable(port.counters())
                .flatMap(counters -> counters.entrySet().stream())
                .map(counter ->
                        "<Counter name=\"" + escaped(counter.getKey()) + "\">" + counter.getValue() + "</Counter>")
                .collect(joining());
    }

    private static String optional(String name, @Nullable String value) {
        return value == null ? "" : element(name, value);
    }

    private static String rounded(String name, String units, @Nullable Double value) {
        return value == null ? "" : measure(name, units, Long.toString(Math.round(value)));
    }

    private static String measure(String name, String units, String value) {
        return "<" + name + " units=\"" + units + "\">" + value + "</" + name + ">";
    }

    private static String element(String name, Object value) {
        return "<" + name + ">" + escaped(value.toString()) + "</" + name + ">";
    }

    private static String escaped(String text) {
        return StringEscapeUtils.escapeXml10(text);
    }
}
