PYTHON ?= python3

.PHONY: demo test quick lint bench
demo test quick lint bench:
	$(PYTHON) tasks.py $@
