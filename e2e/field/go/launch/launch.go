// Package launch is what both Go servers share. ../../servers.ts says which words they take.
package launch

import (
	"fmt"
	"log"
	"net"
	"net/http"
	"os"
	"slices"
)

type Division struct {
	A    int    `json:"a" jsonschema:"The number to divide."`
	B    int    `json:"b" jsonschema:"The number to divide by."`
	Unit string `json:"unit,omitempty" jsonschema:"What is being counted."`
}

type Share struct {
	Quotient int    `json:"quotient"`
	Unit     string `json:"unit"`
}

func asked(word string) bool { return slices.Contains(os.Args, word) }

func Divide(in Division) Share {
	if asked("print") {
		fmt.Println("dividing", in.A)
	}
	return Share{in.A / in.B, in.Unit}
}

func Serve(handler http.Handler, stdio func() error) {
	if asked("crash") {
		var settings *struct{ name string }
		log.Print(settings.name)
	}
	if !asked("http") {
		if err := stdio(); err != nil {
			log.Fatal(err)
		}
		return
	}
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("Listening on http://%s/mcp", listener.Addr())
	if asked("origin") {
		handler = http.NewCrossOriginProtection().Handler(handler)
	}
	http.Handle("/mcp", handler)
	log.Fatal(http.Serve(listener, nil))
}
