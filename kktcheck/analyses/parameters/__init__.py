"""Problems with symbolic parameters: their cases, and what holds in all of them."""
