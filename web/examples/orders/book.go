package main

import (
	"slices"
	"strconv"
	"strings"
	"sync"
)

// stock is how many of an item one order can have. The form does not know, so only the server can refuse.
const stock = 12

var items = []string{"Desk lamp", "Kettle", "Mug"}

type order struct {
	ID             int
	Customer, Item string
	Quantity       string
}

// problems lists what is wrong with an order, in words for whoever placed it.
func (o order) problems() (problems []string) {
	if strings.TrimSpace(o.Customer) == "" {
		problems = append(problems, "Say who the order is for.")
	}
	if !slices.Contains(items, o.Item) {
		problems = append(problems, "Choose an item.")
	}
	if quantity, err := strconv.Atoi(o.Quantity); err != nil || quantity < 1 {
		problems = append(problems, "The quantity must be a whole number from 1.")
	} else if quantity > stock {
		problems = append(problems, "Only "+strconv.Itoa(stock)+" are in stock.")
	}
	return problems
}

// book holds the orders in memory.
type book struct {
	mu     sync.Mutex
	orders []order
	lastID int
}

func (b *book) all() []order {
	b.mu.Lock()
	defer b.mu.Unlock()
	return slices.Clone(b.orders)
}

func (b *book) add(o order) (id int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.lastID++
	o.ID = b.lastID
	b.orders = append(b.orders, o)
	return o.ID
}

func (b *book) find(id string) (order, bool) {
	for _, o := range b.all() {
		if strconv.Itoa(o.ID) == id {
			return o, true
		}
	}
	return order{}, false
}

func (b *book) remove(id int) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.orders = slices.DeleteFunc(b.orders, func(o order) bool { return o.ID == id })
}
