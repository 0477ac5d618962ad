import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.json.McpJsonMapper;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpServerFeatures.*;
import io.modelcontextprotocol.server.transport.DefaultServerTransportSecurityValidator;
import io.modelcontextprotocol.server.transport.HttpServletStreamableServerTransportProvider;
import io.modelcontextprotocol.server.transport.StdioServerTransportProvider;
import io.modelcontextprotocol.spec.McpSchema.*;
import java.util.List;
import java.util.Map;
import org.apache.catalina.startup.Tomcat;

/** The field server on the Java SDK, 1.x and 2.x. ../servers.ts says what it offers and which words it takes. */
@SuppressWarnings("deprecation")
public class Server {
  static final McpJsonMapper JSON = McpJsonDefaults.getMapper();
  static final String DIVISION = """
      {"type": "object", "required": ["a", "b"], "properties": {
        "a": {"type": "integer", "description": "The number to divide."},
        "b": {"type": "integer", "description": "The number to divide by."},
        "unit": {"type": "string", "description": "What is being counted."}}}""";
  static final String SHARE = """
      {"type": "object", "properties": {"quotient": {"type": "integer"}, "unit": {"type": "string"}}}""";

  static List<String> words;

  static CallToolResult divide(Map<String, Object> in) {
    if (words.contains("print")) System.out.println("dividing " + in.get("a"));
    int quotient = (int) in.get("a") / (int) in.get("b");
    var share = Map.of("quotient", quotient, "unit", in.getOrDefault("unit", ""));
    return CallToolResult.builder().structuredContent(share).build();
  }

  static void offer(McpServer.SyncSpecification<?> server) {
    var divide = Tool.builder().name("divide").description("Divides one whole number by another.")
        .inputSchema(JSON, DIVISION).outputSchema(JSON, SHARE).build();
    var status = Tool.builder().name("status").description("Says whether the server is well.")
        .inputSchema(JSON, "{\"type\": \"object\", \"properties\": {}}").build();
    var today = Resource.builder().uri("note://today").name("today").build();
    var review = new Prompt("review", "Asks for a review.", List.of(new PromptArgument("topic", "What to review.", true)));

    server.serverInfo("field", "1.0.0")
        .toolCall(divide, (exchange, request) -> divide(request.arguments()))
        .toolCall(status, (exchange, request) -> CallToolResult.builder().addTextContent("一切正常").build())
        .resources(new SyncResourceSpecification(today, (exchange, request) ->
            new ReadResourceResult(List.of(new TextResourceContents(request.uri(), "text/plain", "今天写测试")))))
        .prompts(new SyncPromptSpecification(review, (exchange, request) -> new GetPromptResult(null, List.of(
            new PromptMessage(Role.USER, new TextContent("Review " + request.arguments().get("topic") + "."))))))
        .build();
  }

  public static void main(String[] args) throws Exception {
    words = List.of(args);
    if (words.contains("crash")) System.err.println(System.getProperty("settings").trim());
    if (!words.contains("http")) {
      offer(McpServer.sync(new StdioServerTransportProvider(JSON)));
      return;
    }
    var transport = HttpServletStreamableServerTransportProvider.builder();
    if (words.contains("origin")) {
      transport.securityValidator(DefaultServerTransportSecurityValidator.builder().allowedHost("127.0.0.1:*").build());
    }
    var servlet = transport.build();
    offer(McpServer.sync(servlet));
    var tomcat = new Tomcat();
    tomcat.setPort(0);
    tomcat.getConnector().setProperty("address", "127.0.0.1");
    var context = tomcat.addContext("", null);
    // Without this, 1.x reads a request in Tomcat's default encoding.
    if (!words.contains("latin1")) context.setRequestCharacterEncoding("UTF-8");
    Tomcat.addServlet(context, "mcp", servlet).setAsyncSupported(true);
    context.addServletMappingDecoded("/mcp", "mcp");
    tomcat.start();
    System.err.println("Listening on http://127.0.0.1:" + tomcat.getConnector().getLocalPort() + "/mcp");
    tomcat.getServer().await();
  }
}
