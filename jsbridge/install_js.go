package jsbridge

import (
	"syscall/js"

	"unsafe"

	"footfall/core/base/text"

	"footfall/jsbridge/wire"
)

// Messages of up to this many words share one buffer, whose address JavaScript keeps.
const inboxWords = 1 << 15

var (
	instance *bridge
	inbox    [inboxWords]uint16
	// oversized holds one larger message until it has been read.
	oversized []uint16
)

// Install hands JavaScript the bridge: an object with a function for each operation.
// build identifies the sources, so that a script can refuse a module that was not built with it.
func Install(build string) {
	instance = newBridge(func(question []uint16) []uint16 { return received(ask(unsafe.Pointer(&question[0]))) })
	instance.clock = now
	text.Composer = func(s string) string { return js.Global().Get("Object").Invoke(s).Call("normalize").String() }
	loader := js.Global().Get("footfall")
	installed := js.Global().Get("Object").New()
	for index, operation := range operations {
		installed.Set(operation.name, loader.Call("bind", index, operation.modes))
	}
	loader.Call("install", installed, map[string]any{
		"build": build, "tags": list(wire.TagNames), "orders": list(orderNames),
		"inbox": uintptr(unsafe.Pointer(&inbox)), "inboxWords": inboxWords,
	})
}

func list(names []string) []any {
	items := make([]any, len(names))
	for i, name := range names {
		items[i] = name
	}
	return items
}

func received(words uint32) (message []uint16) {
	if words <= inboxWords {
		return inbox[:words]
	}
	message, oversized = oversized, nil
	return message
}

//go:wasmexport footfallReserve
func reserve(words uint32) unsafe.Pointer {
	oversized = make([]uint16, words)
	return unsafe.Pointer(&oversized[0])
}

//go:wasmexport footfallCall
func call(operation, scopeID, words uint32) unsafe.Pointer {
	pace.tick()
	return unsafe.Pointer(&instance.call(int(operation), int(scopeID), received(words))[0])
}

//go:wasmimport footfall ask
func ask(question unsafe.Pointer) (words uint32)

//go:wasmimport footfall now
func now() float64

// Only JavaScript calls these, which a linter cannot see.
var _, _ = reserve, call
