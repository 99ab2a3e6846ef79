package org.scmt.daemon.monitoring.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import javax.xml.parsers.DocumentBuilder;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.scmt.api.base.Text;
import org.scmt.api.monitoring.HostMetrics;
import org.scmt.api.monitoring.QueryAnswer;
import org.scmt.daemon.base.common.Spelling;
import org.scmt.daemon.base.conditions.Comparison;
import org.scmt.invoked.Refusal;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;
import org.xml.sax.SAXException;
import org.xml.sax.SAXParseException;
import org.xml.sax.helpers.DefaultHandler;

/** A parsed and validated query. */
record Query(Map<NodeField, Unit> gets, List<Predicate<HostMetrics>> wheres) {
    private static final int MAX_DEPTH = 16;

    enum Unit {
        KB,
        MB,
        GB;

        /** Rounds to three decimals, so that a value copied from an answer matches its node. */
        BigDecimal of(double bytes) {
            int power = this == KB ? 1 : this == MB ? 2 : 3;
            return BigDecimal.valueOf(bytes / Math.pow(1024, power))
                    .setScale(3, RoundingMode.HALF_EVEN)
                    .stripTrailingZeros();
        }
    }

    static Query parse(String xml) {
        Element request = only(only(document(xml), "Body"), "Request");
        if (!request.getAttribute("action").equalsIgnoreCase("Query")
                || !only(request, "Object").getTextContent().strip().equalsIgnoreCase("Node")) {
            throw Refusal.badInput("The only request is action=\"Query\", and its only Object is Node.");
        }
        Query query = new Query(new EnumMap<>(NodeField.class), new ArrayList<>());
        for (Element part : children(request)) {
            switch (part.getLocalName()) {
                case "Get" -> query.addGet(part);
                case "Where" -> query.wheres.add(where(part));
                case "Object" -> {}
                default ->
                    throw Refusal.badInput(
                            "A Request holds Object, Get and Where, not " + Text.quote(part.getLocalName()) + ".");
            }
        }
        if (query.gets.isEmpty()) {
            Arrays.stream(NodeField.values()).forEach(field -> query.gets.put(field, Unit.MB));
        }
        return query;
    }

    private void addGet(Element get) {
        requireOnly(get, Set.of("name", "units"));
        List<NodeField> fields = NodeField.under(get.getAttribute("name"));
        Unit unit = unitOf(get, fields);
        fields.forEach(field -> gets.put(field, unit));
    }

    private static Predicate<HostMetrics> where(Element where) {
        requireOnly(where, Set.of("name", "op", "units", "value"));
        List<NodeField> fields = NodeField.under(where.getAttribute("name"));
        NodeField field = fields.get(0);
        Unit unit = unitOf(where, fields);
        Comparison comparison = choice(where, "op", Comparison.EQ);
        String value = (where.hasAttribute("value") ? where.getAttribute("value") : where.getTextContent()).strip();
        if (fields.size() > 1 || field == NodeField.NETWORK) {
            throw Refusal.badInput("A Where takes a field with one value, and " + Text.quote(where.getAttribute("name"))
                    + " has several.");
        }
        if (!field.isNumber()) {
            return node -> comparison.accepts(field.word(node).compareToIgnoreCase(value));
        }
        if (!value.matches("-?[0-9]{1,18}(\\.[0-9]{1,18})?")) {
            throw Refusal.badInput(field.path() + " is compared with a number, not " + Text.quote(value) + ".");
        }
        BigDecimal limit = new BigDecimal(value);
        return node -> field.number(node).stream()
                .anyMatch(number -> comparison.accepts(
                        (field.isSize() ? unit.of(number) : BigDecimal.valueOf(number)).compareTo(limit)));
    }

    private static Unit unitOf(Element part, List<NodeField> fields) {
        if (part.hasAttribute("units") && fields.stream().noneMatch(NodeField::isSize)) {
            throw Refusal.badInput(fields.get(0).path() + " has no units.");
        }
        return choice(part, "units", Unit.MB);
    }

    private static <E extends Enum<E>> E choice(Element part, String attribute, E usual) {
        String typed = part.getAttribute(attribute).strip();
        E[] choices = usual.getDeclaringClass().getEnumConstants();
        return !part.hasAttribute(attribute)
                ? usual
                : Arrays.stream(choices)
                        .filter(choice -> choice.name().equalsIgnoreCase(typed))
                        .findAny()
                        .orElseThrow(() -> Refusal.badInput(attribute + " is one of " + Arrays.toString(choices)
                                + ", not " + Text.quote(typed) + "."));
    }

    /** Refuses unknown attributes, because ignoring one such as conj="Or" would change the meaning. */
    private static void requireOnly(Element part, Set<String> known) {
        for (int at = 0; at < part.getAttributes().getLength(); at++) {
            String name = part.getAttributes().item(at).getNodeName();
            if (!known.contains(name) && !name.startsWith("xmlns")) {
                throw Refusal.badInput(part.getLocalName() + " has no attribute " + Text.quote(name) + ". "
                        + Spelling.suggest(name, known));
            }
        }
    }

    private static Element document(String xml) {
        if (xml.getBytes(UTF_8).length > QueryAnswer.MAX_QUERY_BYTES || xml.contains("<!DOCTYPE")) {
            throw Refusal.badInput(
                    xml.contains("<!DOCTYPE")
                            ? "A query has no DTD. Leave out the DOCTYPE."
                            : "A query may be at most 64 KiB long.");
        }
        try {
            DocumentBuilderFactory factory = DocumentBuilderFactory.newDefaultNSInstance();
            factory.setFeature("http://apache.org/xml/features/disallow-doctype-decl", true);
            factory.setAttribute("jdk.xml.maxElementDepth", MAX_DEPTH);
            DocumentBuilder parser = factory.newDocumentBuilder();
            parser.setErrorHandler(new DefaultHandler());
            Element envelope = parser.parse(new InputSource(
                            new StringReader(xml.replace("\ufeff", "").strip())))
                    .getDocumentElement();
            if (!envelope.getLocalName().equals("Envelope")) {
                throw Refusal.badInput("A query is an Envelope with a Body with a Request.");
            }
            return envelope;
        } catch (SAXParseException e) {
            throw Refusal.badInput("The XML is malformed at line " + e.getLineNumber() + ", column "
                    + e.getColumnNumber() + ": " + Text.line(String.valueOf(e.getMessage()), 200));
        } catch (SAXException | IOException | ParserConfigurationException e) {
            throw new IllegalStateException(e);
        }
    }

    private static Element only(Element parent, String name) {
        List<Element> found = children(parent).stream()
                .filter(child -> child.getLocalName().equals(name))
                .toList();
        if (found.size() != 1) {
            throw Refusal.badInput("The " + parent.getLocalName() + " needs exactly one " + name + ".");
        }
        return found.get(0);
    }

    private static List<Element> children(Element parent) {
        NodeList nodes = parent.getChildNodes();
        return IntStream.range(0, nodes.getLength())
                .mapToObj(nodes::item)
                .filter(Element.class::isInstance)
                .map(Element.class::cast)
                .toList();
    }
}
