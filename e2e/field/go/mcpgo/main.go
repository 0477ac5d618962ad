// The field server on mcp-go.
package main

import (
	"context"

	"field/launch"
	"github.com/mark3labs/mcp-go/mcp"
	"github.com/mark3labs/mcp-go/server"
)

func divide(_ context.Context, _ mcp.CallToolRequest, in launch.Division) (launch.Share, error) {
	return launch.Divide(in), nil
}

func status(context.Context, mcp.CallToolRequest) (*mcp.CallToolResult, error) {
	return mcp.NewToolResultText("一切正常"), nil
}

func today(_ context.Context, request mcp.ReadResourceRequest) ([]mcp.ResourceContents, error) {
	return []mcp.ResourceContents{mcp.TextResourceContents{URI: request.Params.URI, Text: "今天写测试"}}, nil
}

func review(_ context.Context, request mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	text := mcp.NewTextContent("Review " + request.Params.Arguments["topic"] + ".")
	return mcp.NewGetPromptResult("", []mcp.PromptMessage{mcp.NewPromptMessage(mcp.RoleUser, text)}), nil
}

func main() {
	field := server.NewMCPServer("field", "1.0.0")
	field.AddTool(mcp.NewTool("divide", mcp.WithDescription("Divides one whole number by another."),
		mcp.WithInputSchema[launch.Division](), mcp.WithOutputSchema[launch.Share]()), mcp.NewStructuredToolHandler(divide))
	field.AddTool(mcp.NewTool("status", mcp.WithDescription("Says whether the server is well.")), status)
	field.AddResource(mcp.NewResource("note://today", "today"), today)
	field.AddPrompt(mcp.NewPrompt("review", mcp.WithPromptDescription("Asks for a review."),
		mcp.WithArgument("topic", mcp.RequiredArgument())), review)

	launch.Serve(server.NewStreamableHTTPServer(field), func() error { return server.ServeStdio(field) })
}
