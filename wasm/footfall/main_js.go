// Command footfall is the WebAssembly module behind the JavaScript package.
package main

import "footfall/jsbridge"

// build is set by the linker.
var build string

// ballast is never touched, so it takes addresses and no memory. The collector counts it, and so waits for 16 MB of
// garbage plus half of what is live: seldom in a small session, and without multiplying a large one.
var ballast []byte

func main() {
	ballast = make([]byte, 32<<20)
	jsbridge.Install(build)
	select {} // Returning would end the program, and with it the bridge.
}
