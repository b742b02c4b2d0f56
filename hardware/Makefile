# Redraws the exported files from their sources. Needs openscad, graphviz, xvfb and ../.venv.
PARTS := bottom side front divider back mask top
MODEL := $(wildcard enclosure/*.scad)

.PHONY: all
.DELETE_ON_ERROR:

all: $(PARTS:%=enclosure/cut/%.svg) enclosure/enclosure.png wiring/pi.svg wiring/pico.svg \
	labels/en.svg labels/hu.svg labels/ru.svg

enclosure/cut/%.svg: $(MODEL)
	openscad --hardwarnings -o $@ -D 'part="$*"' enclosure/enclosure.scad

enclosure/enclosure.png: $(MODEL)
	xvfb-run -a openscad -o $@ --imgsize=1400,800 --colorscheme=Tomorrow --projection=ortho \
		--camera=290,330,140,62,0,55,1500 enclosure/enclosure.scad

wiring/%.svg: wiring/%.dot
	dot -Tsvg -o $@ $<

labels/%.svg: labels/draw.py enclosure/parameters.scad $(wildcard ../server/locale/*.po)
	../.venv/bin/python labels/draw.py $* > $@
