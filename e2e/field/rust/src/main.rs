//! The field server on rmcp. ../servers.ts says what it offers and which words it takes.
use rmcp::handler::server::wrapper::{Json, Parameters};
use rmcp::model::*;
use rmcp::service::RequestContext;
use rmcp::transport::streamable_http_server::session::local::LocalSessionManager;
use rmcp::transport::{StreamableHttpServerConfig, StreamableHttpService};
use rmcp::{RoleServer, ServerHandler, ServiceExt, schemars};
use rmcp::{prompt, prompt_handler, prompt_router, tool, tool_handler, tool_router};
use serde::{Deserialize, Serialize};

fn asked(word: &str) -> bool {
    std::env::args().any(|argument| argument == word)
}

#[derive(Deserialize, schemars::JsonSchema)]
struct Division {
    /// The number to divide.
    a: i32,
    /// The number to divide by.
    b: i32,
    /// What is being counted.
    unit: Option<String>,
}

#[derive(Serialize, schemars::JsonSchema)]
struct Share {
    quotient: i32,
    unit: String,
}

#[derive(Deserialize, schemars::JsonSchema)]
struct Review {
    /// What to review.
    topic: String,
}

#[derive(Clone)]
struct Field;

#[tool_router]
impl Field {
    #[tool(description = "Divides one whole number by another.")]
    fn divide(&self, Parameters(Division { a, b, unit }): Parameters<Division>) -> Json<Share> {
        if asked("print") {
            println!("dividing {a}");
        }
        Json(Share { quotient: a / b, unit: unit.unwrap_or_default() })
    }

    #[tool(description = "Says whether the server is well.")]
    fn status(&self) -> String {
        "一切正常".into()
    }
}

#[prompt_router]
impl Field {
    #[prompt(description = "Asks for a review.")]
    async fn review(&self, Parameters(Review { topic }): Parameters<Review>) -> Vec<PromptMessage> {
        vec![PromptMessage::new_text(Role::User, format!("Review {topic}."))]
    }
}

#[tool_handler]
#[prompt_handler]
impl ServerHandler for Field {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_prompts().enable_resources().enable_tools().build())
    }

    async fn list_resources(
        &self,
        _: Option<PaginatedRequestParams>,
        _: RequestContext<RoleServer>,
    ) -> Result<ListResourcesResult, ErrorData> {
        Ok(ListResourcesResult::with_all_items(vec![Resource::new("note://today", "today")]))
    }

    async fn read_resource(
        &self,
        request: ReadResourceRequestParams,
        _: RequestContext<RoleServer>,
    ) -> Result<ReadResourceResponse, ErrorData> {
        if request.uri != "note://today" {
            return Err(ErrorData::resource_not_found("No such note.", None));
        }
        Ok(ReadResourceResult::new(vec![ResourceContents::text("今天写测试", request.uri)]).into())
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    if asked("crash") {
        let settings: Vec<String> = Vec::new();
        eprintln!("{}", settings.first().unwrap());
    }
    if asked("http") {
        let mut config = StreamableHttpServerConfig::default();
        if asked("origin") {
            config = config.enforce_origin_validation();
        }
        let service: StreamableHttpService<Field, LocalSessionManager> =
            StreamableHttpService::new(|| Ok(Field), Default::default(), config);
        let listener = tokio::net::TcpListener::bind("127.0.0.1:0").await?;
        eprintln!("Listening on http://{}/mcp", listener.local_addr()?);
        axum::serve(listener, axum::Router::new().route_service("/mcp", service)).await?;
    } else {
        Field.serve(rmcp::transport::stdio()).await?.waiting().await?;
    }
    Ok(())
}
