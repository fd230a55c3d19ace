package jsonschema_test

import (
	"fmt"
	"log"

	"footfall/core/gate"
	"footfall/core/graph"
	"footfall/core/host"
	"footfall/core/input"
	"footfall/core/input/jsonschema"
	"footfall/core/session"
	"footfall/core/value"
	"footfall/core/world"
)

func ExampleCompile() {
	email := value.Object(value.F("type", value.String("string")), value.F("format", value.String("email")))
	g, err := graph.Build("site", graph.Definition{Pages: []graph.NodeDef{{
		Name: "home", Actions: []graph.ActionDef{{Name: "subscribe", Does: "Subscribe", Input: email}},
	}}})
	if err != nil {
		log.Fatal(err)
	}
	s, err := session.New(g, &host.Manual{}, session.Options{Payloads: input.Checker{Compile: jsonschema.Compile}})
	if err != nil {
		log.Fatal(err)
	}

	result := s.Fire("home.subscribe", session.FireOptions{Request: gate.Request{Source: world.User, Payload: value.String("nobody")}})
	fmt.Println(*result.Refusal.Issues)
	// Output: the payload fails format
}
