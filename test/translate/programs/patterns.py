import re

text = "<b>Pay</b> $$25 at https://a.org/x, or me@a.org\n[é😀] (now)"
print(re.compile("<[^<>]+>").sub(" ", text), re.compile("[$]+").sub(" dollar ", text))
print(re.sub(r"(http|https)://[^\s]*", "link", text), re.sub("[^a-zA-Z0-9]", "_", text))
print("|".join(re.split(r"[ @$/#.-:&\[\]()\n]", text)), len(re.split(r"\s+", " a  b ")))
print("|".join(re.findall("[a-z]{3,}|[0-9]+?", text)), len(re.findall("q", text)))
# %%
print(re.findall(r"\w+", text))  # declined
print(re.findall("(a)t", text))  # declined
print(re.split("x*", text))  # declined
print(re.sub("a.", "", text))  # declined
print(re.sub("a$", "", text))  # declined
print(re.sub("[^]a]", "", text))  # declined
print(re.sub("(a)", r"\1\1", text))  # declined
print(re.sub("a", "$&", text))  # declined
