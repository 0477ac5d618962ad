// The field server on the official Go SDK.
package main

import (
	"context"
	"net/http"

	"field/launch"
	"github.com/modelcontextprotocol/go-sdk/mcp"
)

func divide(_ context.Context, _ *mcp.CallToolRequest, in launch.Division) (*mcp.CallToolResult, launch.Share, error) {
	return nil, launch.Divide(in), nil
}

func status(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
	return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "一切正常"}}}, nil, nil
}

func today(_ context.Context, request *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
	return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{{URI: request.Params.URI, Text: "今天写测试"}}}, nil
}

func review(_ context.Context, request *mcp.GetPromptRequest) (*mcp.GetPromptResult, error) {
	text := &mcp.TextContent{Text: "Review " + request.Params.Arguments["topic"] + "."}
	return &mcp.GetPromptResult{Messages: []*mcp.PromptMessage{{Role: "user", Content: text}}}, nil
}

func main() {
	server := mcp.NewServer(&mcp.Implementation{Name: "field", Version: "1.0.0"}, nil)
	mcp.AddTool(server, &mcp.Tool{Name: "divide", Description: "Divides one whole number by another."}, divide)
	mcp.AddTool(server, &mcp.Tool{Name: "status", Description: "Says whether the server is well."}, status)
	server.AddResource(&mcp.Resource{URI: "note://today", Name: "today"}, today)
	topic := []*mcp.PromptArgument{{Name: "topic", Required: true}}
	server.AddPrompt(&mcp.Prompt{Name: "review", Description: "Asks for a review.", Arguments: topic}, review)

	handler := mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return server }, nil)
	launch.Serve(handler, func() error { return server.Run(context.Background(), &mcp.StdioTransport{}) })
}
