// Command orders is a server-rendered app with no JavaScript of its own. One script tag and a map let an agent use it.
package main

import (
	"flag"
	"fmt"
	"log"
	"net"
	"net/http"
	"strconv"
	"time"
)

func main() {
	port := flag.Int("port", 4180, "the port on loopback, or 0 for a free one")
	dist := flag.String("dist", "web/dist", "the folder that holds footfall.js and footfall.wasm")
	delay := flag.Duration("delay", 0, "how long placing an order takes")
	flag.Parse()

	listener, err := net.Listen("tcp", "127.0.0.1:"+strconv.Itoa(*port))
	if err != nil {
		log.Fatalf("%v. Choose another port with -port.", err)
	}
	fmt.Printf("The order desk is at http://%s/orders\n", listener.Addr())
	server := &http.Server{Handler: newSite(*dist, *delay), ReadHeaderTimeout: 10 * time.Second}
	log.Fatal(server.Serve(listener))
}
