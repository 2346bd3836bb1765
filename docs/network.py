"""Draw who speaks to whom: python docs/network.py NETWORK.graphml PICTURE.svg"""

import sys

import networkx as nx
from matplotlib import pyplot as plt

LEAST = 3
"""Quotations between two people from which a line joins them."""

whole, talk = nx.read_graphml(sys.argv[1]), nx.Graph()
for speaker, addressee, count in whole.edges(data="quotations"):
    count += whole.get_edge_data(addressee, speaker, {}).get("quotations", 0)
    if count >= LEAST and all(whole.nodes[n]["words"] >= 200 for n in (speaker, addressee)):
        talk.add_edge(speaker, addressee, weight=count, length=count**-0.15)

places = nx.kamada_kawai_layout(talk, weight="length")
plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "sieve"}
figure, axes = plt.subplots(figsize=(9, 6.5), layout="tight")
widths = [count**0.5 / 1.6 for *_, count in talk.edges(data="weight")]
sizes = [whole.nodes[node]["words"] ** 0.5 * 9 for node in talk]
nx.draw_networkx_edges(talk, places, width=widths, edge_color="#2a7fd4", alpha=0.35)
nx.draw_networkx_nodes(talk, places, node_size=sizes, node_color="#d1495b", edgecolors="white")
for node, size in zip(talk, sizes, strict=True):
    axes.annotate(
        whole.nodes[node]["label"],
        places[node],
        xytext=(0, -(size**0.5) / 2 - 11),
        textcoords="offset points",
        ha="center",
        bbox={"boxstyle": "round,pad=0.15", "color": "white", "alpha": 0.8},
    )
axes.set_axis_off()
figure.savefig(sys.argv[2], metadata={"Date": None})
