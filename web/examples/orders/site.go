package main

import (
	"embed"
	"html/template"
	"log"
	"net/http"
	"strconv"
	"time"
)

//go:embed static templates
var files embed.FS

// The policy is as strict as footfall allows. The sockets are for the relay.
const policy = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self' ws://127.0.0.1:*; img-src data:"

type site struct {
	book  book
	delay time.Duration
}

// view is what a template is given.
type view struct {
	Order    order
	Orders   []order
	Items    []string
	Problems []string
	Notice   string
}

func newSite(dist string, delay time.Duration) http.Handler {
	s := &site{delay: delay}
	s.book.add(order{Customer: "Ada", Item: "Kettle", Quantity: "1"})
	s.book.add(order{Customer: "Grace", Item: "Mug", Quantity: "6"})

	mux := http.NewServeMux()
	mux.Handle("GET /{$}", http.RedirectHandler("/orders", http.StatusFound))
	mux.Handle("GET /static/", http.FileServerFS(files))
	mux.Handle("GET /dist/", http.StripPrefix("/dist/", http.FileServer(http.Dir(dist))))
	mux.HandleFunc("GET /orders", s.list)
	mux.HandleFunc("GET /orders/new", func(w http.ResponseWriter, _ *http.Request) { render(w, http.StatusOK, "new", view{Items: items}) })
	mux.HandleFunc("POST /orders/new", s.place)
	mux.HandleFunc("GET /orders/{id}", s.record("order"))
	mux.HandleFunc("GET /orders/{id}/delete", s.record("delete"))
	mux.HandleFunc("POST /orders/{id}/delete", s.delete)
	return http.NewCrossOriginProtection().Handler(mux)
}

func render(w http.ResponseWriter, status int, page string, data view) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Content-Security-Policy", policy)
	w.WriteHeader(status)
	if err := template.Must(template.ParseFS(files, "templates/layout.tmpl", "templates/"+page+".tmpl")).Execute(w, data); err != nil {
		log.Print(err)
	}
}

func (s *site) list(w http.ResponseWriter, r *http.Request) {
	data := view{Orders: s.book.all()}
	if id, err := strconv.Atoi(r.FormValue("deleted")); err == nil {
		data.Notice = "Order " + strconv.Itoa(id) + " was deleted."
	}
	render(w, http.StatusOK, "list", data)
}

func (s *site) place(w http.ResponseWriter, r *http.Request) {
	o := order{Customer: r.FormValue("customer"), Item: r.FormValue("item"), Quantity: r.FormValue("quantity")}
	if problems := o.problems(); problems != nil {
		render(w, http.StatusUnprocessableEntity, "new", view{Order: o, Items: items, Problems: problems})
		return
	}
	id := s.book.add(o)
	time.Sleep(s.delay)
	http.Redirect(w, r, "/orders/"+strconv.Itoa(id)+"?placed", http.StatusSeeOther)
}

func (s *site) record(page string) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		o, found := s.book.find(r.PathValue("id"))
		if !found {
			render(w, http.StatusNotFound, "missing", view{})
			return
		}
		data := view{Order: o}
		if r.URL.Query().Has("placed") {
			data.Notice = "The order for " + o.Customer + " was placed."
		}
		render(w, http.StatusOK, page, data)
	}
}

func (s *site) delete(w http.ResponseWriter, r *http.Request) {
	o, found := s.book.find(r.PathValue("id"))
	if !found {
		render(w, http.StatusNotFound, "missing", view{})
		return
	}
	s.book.remove(o.ID)
	http.Redirect(w, r, "/orders?deleted="+strconv.Itoa(o.ID), http.StatusSeeOther)
}
