"""Writes small files with Python's libraries, and records them with what they hold."""

import base64
import collections
import fractions
import io
import json
import pickle
import struct
import zlib
from pathlib import Path

import h5py
import numpy as np
import pandas as pd
import scipy.io
import scipy.sparse
import tifffile
from PIL import Image, ImageOps
from sklearn.utils import Bunch

cases = {}


def plain(x):
    if scipy.sparse.issparse(x):
        return plain(x.toarray())
    if isinstance(x, np.ndarray) and x.dtype.kind in "biuf":
        values = plain(x.astype(float).ravel().tolist())
        return {"shape": x.shape, "values": values, "mask": x.dtype == bool}
    if isinstance(x, (np.ndarray, np.generic)):
        return plain(x.tolist())
    if isinstance(x, dict):
        return {key_text(key): plain(value) for key, value in x.items()}
    if isinstance(x, (list, tuple, set)):
        return [plain(item) for item in x]
    if isinstance(x, (bytes, bytearray)):
        return {"bytes": x.hex()}
    if isinstance(x, int) and abs(x) >= 2**53:
        return f"{x}n"
    if isinstance(x, float):
        return int(x) if x.is_integer() else x if np.isfinite(x) else json.dumps(x)
    return x


def key_text(key):
    if isinstance(key, tuple):
        return ",".join(map(str, key))
    return key.decode() if isinstance(key, bytes) else str(key)


def add(name, contents, value=None):
    cases[name] = {"base64": base64.b64encode(contents).decode(), "value": plain(value)}


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


table = np.array([[0, 1, 0, 2], [100, 0, 0, 0], [0, 0, 3, 92], [0, 10, 0, 0]])
cube = np.arange(24).reshape(2, 3, 4)
value = {
    "types": [table[:2].astype(t) for t in "? i1 u1 <i2 >u2 i4 u4 i8 >u8 f2 >f4 f8 >f8".split()],
    "orders": [
        np.asfortranarray(cube * 11),
        cube.transpose(1, 2, 0),
        cube[:, ::2],
        np.zeros((0, 3)),
    ],
    "scalars": [np.float64(0.1), np.float32(0.5), np.int64(-(2**40)), np.True_, np.array(2.0)],
    "lists": [np.array([["a", "é𝐰"], ["", "d"]], order="F"), np.array([cube[0], None], object)],
    "numbers": (0, -1, 2**31, -(2**31) - 1, 2**53 + 1, -(10**30), 1.5, -np.inf, np.nan, True, None),
    "text": ["", "é\n\\u0041 𝐰", b"", b"\x00\x80\xff", bytearray(b"ab")],
    "dicts": [collections.OrderedDict(b=1), collections.defaultdict(list, a=[2]), {1: {3}}],
    "sparse": [scipy.sparse.csr_matrix(table), scipy.sparse.coo_array(table[:2])],
    b"data": {(1, "a"): collections.Counter("aab"), "__proto__": 1},
}
for protocol in range(6):
    add(f"protocol{protocol}.pkl", pickle.dumps(value, protocol), value)
add("numpy1.pkl", pickle.dumps(cube, 2).replace(b"numpy._core", b"numpy.core"), cube)
add("fraction.pkl", pickle.dumps({"x": fractions.Fraction(1, 3)}))
add("complex.pkl", pickle.dumps(np.array([1j])))

# Python 2 wrote bytes as strings, with escapes in protocol 0. Python 3 confirms these two.
for name, text in {
    "python2-binary.pkl": lambda s: b"U" + bytes([len(s)]) + s,
    "python2-text.pkl": lambda s: b"S" + repr(s)[1:].encode() + b"\n",
}.items():
    dtype = b"cnumpy\ndtype\n(%bI0\nI1\ntR(I3\n%bNNNI-1\nI-1\nI0\ntb" % (text(b"u1"), text(b"|"))
    array = b"cnumpy.core.multiarray\n_reconstruct\n(cnumpy\nndarray\n(I0\nt%btR" % text(b"b")
    state = b"(I1\n(I2\nI4\nt%bI00\n%btb" % (dtype, text(b"\x00\x80\x9f\xff\n\\'\""))
    contents = b"(d" + text(b"data") + array + state + b"s."
    add(name, contents, pickle.loads(contents, encoding="latin1"))

for kind in ["csr", "csc", "coo", "dia", "bsr"]:
    matrix = scipy.sparse.coo_matrix(np.hstack([table, table[:, :2]]))
    matrix = matrix.tobsr((2, 3)) if kind == "bsr" else matrix.asformat(kind)
    add(f"{kind}.npz", written(lambda f: scipy.sparse.save_npz(f, matrix)), {"matrix": matrix})
huge = scipy.sparse.csc_matrix(([1.0], ([0], [0])), shape=(10**9, 2))
for name, options in {"5": {}, "7": {"do_compression": True}, "4": {"format": "4"}}.items():
    variables = {"huge": huge, "small": table * 1.0}
    contents = written(lambda f: scipy.io.savemat(f, variables, **options))
    add(f"oversized{name}.mat", contents, {"small": table})
add("logical.mat", written(lambda f: scipy.io.savemat(f, {"a": table > 1})), {"a": table > 1})
for name, array in {"cube": cube / 7, "mask": table[0] > 0, "scalar": np.array(2.5)}.items():
    add(f"{name}.npy", written(lambda f: np.save(f, array)), array)
add("rounded.npy", written(lambda f: np.save(f, np.array([1, 2**53 + 1]))))

words = np.array([["a", "é𝐰", "long word"], ["", "d", "e"]])
texts = {
    "words": words,
    "columns": np.asfortranarray(words.astype(">U9")),
    "one": np.array("alone"),
    "objects": np.array([cube[0], "b", None], object),
}
for name, array in texts.items():
    add(f"{name}.npy", written(lambda f: np.save(f, array)), array)
add("bytes.npy", written(lambda f: np.save(f, np.array([b"cat", b"ox"]))), ["cat", "ox"])
add("texts.npz", written(lambda f: np.savez(f, X=cube, **texts)), {"X": cube, **texts})
bunch = Bunch(data=table, feature_names=words[0], DESCR="Text", frame=None)
for protocol in [0, 2, 5]:
    add(f"bunch{protocol}.pkl", pickle.dumps(bunch, protocol), bunch)
add("pandas.pkl", pickle.dumps(pd.DataFrame({"a": [1]})))

cells = np.empty((2, 2), object)
cells[:] = [["a", table], [{"x": "inner"}, "é"]]
people = np.array([("Ann", table[:1]), ("Bo", table[1:2])], [("name", object), ("row", object)])
variables = {"title": "née", "rows": ["ab", "cd"], "none": "", "cells": cells}
variables |= {"names": np.array(["cat", "horse"], object), "model": {"W": table, "about": {"v": "1"}}}
expected = variables | {"people": [dict(zip(people.dtype.names, row)) for row in people]}
for name, options in {"5": {}, "7": {"do_compression": True}}.items():
    contents = written(lambda f: scipy.io.savemat(f, variables | {"people": people}, **options))
    add(f"cells{name}.mat", contents, expected)
plain_text = {"title": "word", "rows": ["ab", "cd"]}
add("text4.mat", written(lambda f: scipy.io.savemat(f, plain_text, format="4")), plain_text)


def write_hdf5(file):
    with h5py.File(file, "w") as root:
        root.create_dataset("X", data=cube.astype(">i2"), compression="gzip")
        root["group/mask"] = table > 1
        root["group/rate"] = 0.5
        root["group/count"] = table.astype("i8")
        root["classes"] = np.array([b"cat", b"non-cat"])
        root["words"] = words.astype(object).astype(h5py.string_dtype())
        root["title"] = "née"
        root["records"] = np.zeros(2, [("a", "f8"), ("b", "i4")])


group = {"mask": table > 1, "rate": np.array(0.5), "count": table}
expected = {"X": cube, "group": group, "classes": ["cat", "non-cat"], "words": words, "title": "née"}
add("groups.h5", written(write_hdf5), expected)


def write_mat73(file):
    """MATLAB's layout: transposed data, a class on each value, and references for cells."""
    with h5py.File(file, "w", userblock_size=512) as root:

        def put(name, data, kind):
            root[name] = data
            root[name].attrs["MATLAB_class"] = np.bytes_(kind)
            return root[name].ref

        def references(*items):
            return np.array([[item] for item in items], h5py.ref_dtype)

        word = put("#refs#/a", np.array([[104], [105]], "u2"), "char")
        numbers = put("#refs#/b", table.T * 1.0, "double")
        put("cells", references(word, numbers), "cell")
        put("model/W", table.T * 1.0, "double")
        root["people/name"] = references(word, numbers)
        for name in ["model", "people"]:
            root[name].attrs["MATLAB_class"] = np.bytes_("struct")
    file.seek(0)
    file.write(b"MATLAB 7.3".ljust(124) + b"\0\x02IM")


people = [{"name": "hi"}, {"name": table}]
expected = {"cells": ["hi", table], "model": {"W": table}, "people": people}
add("cells73.mat", written(write_mat73), expected)


def add_image(name, image, **options):
    kind = Image.registered_extensions()[Path(name).suffix]
    add_as_pillow_reads(name, written(lambda f: image.save(f, kind, **options)))


def add_as_pillow_reads(name, contents):
    read = ImageOps.exif_transpose(Image.open(io.BytesIO(contents)))
    colours = "RGBA" if "transparency" in read.info else "RGB"
    read = read.convert({"1": "L", "P": colours, "CMYK": "RGB"}.get(read.mode, read.mode))
    add(name, contents, np.atleast_3d(read) / (257 if read.mode == "I;16" else 1))


samples = np.random.RandomState(0).randint(0, 2**16, (3, 5, 4)).astype("u2")
rgba = Image.fromarray((samples >> 8).astype("u1"))
rgb = rgba.convert("RGB")
for suffix in ["png", "tiff"]:
    for mode in ["1", "L", "LA", "RGB", "RGBA"]:
        add_image(f"{mode}.{suffix}", rgba.convert(mode))
    add_image(f"P.{suffix}", rgb.quantize(4))
    add_image(f"grey16.{suffix}", Image.fromarray(samples[..., 0].copy()))
add_image("transparent.png", rgb.quantize(4), transparency=1)
add_image("float.tiff", Image.fromarray(samples[..., 0].astype("f4") / 8 - 300))
for compression in ["tiff_lzw", "tiff_adobe_deflate", "packbits", "jpeg"]:
    add_image(f"{compression}.tiff", rgb, compression=compression)
add_image("fax.tiff", rgb.convert("1"), compression="group4")
add_image("inks.tiff", Image.frombytes("CMYK", rgba.size, rgba.tobytes()))
add_image("inks.jpg", rgb.convert("CMYK"))
add_image("grey.jpg", rgb.convert("L"))
add_image("progressive.jpg", rgb, progressive=True)
add_image("P.gif", rgb.quantize(4))
for orientation in [1, 2, 3, 5, 6, 8]:
    exif = Image.Exif()
    exif[274] = orientation
    add_image(f"turned{orientation}.jpg", rgb, exif=exif, optimize=True)
add_image("key.png", rgb, transparency=rgb.getpixel((0, 0)))
add_image("grey-key.png", rgb.convert("L"), transparency=rgb.convert("L").getpixel((0, 0)))
jpeg = written(lambda f: rgb.save(f, "JPEG"))
add_as_pillow_reads("stray.jpg", jpeg.replace(b"\xff\xda", b"\0\1\2\xff\xda"))


def tiff(array, **options):
    return written(lambda f: tifffile.imwrite(f, array, planarconfig="contig", **options))


bands = np.dstack([rgba, rgb])[..., :6]
for extras in [[0], [0, 0], [2, 0]]:
    contents = tiff(bands[..., : 3 + len(extras)], photometric="rgb", extrasamples=extras)
    add_as_pillow_reads(f"extra{len(extras)}{extras[0]}.tiff", contents)
add_image("whole.tiff", Image.fromarray(samples[..., 0].astype("i4") * 9 - 70000))
# Pillow reads neither of these.
add("bands.tiff", tiff(bands, photometric="minisblack"), bands)
add("double.tiff", tiff(bands[..., :3] / 7, photometric="rgb", compression="zlib"), bands[..., :3] / 7)
add("pages.tiff", written(lambda f: rgb.save(f, "TIFF", save_all=True, append_images=[rgb])))


def png(shape, depth, colour_type, rows):
    header = struct.pack(">IIBBBBB", shape[1], shape[0], depth, colour_type, 0, 0, 0)
    pixels = zlib.compress(b"".join(b"\0" + row for row in rows))
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in [b"IHDR" + header, b"IDAT" + pixels, b"IEND"]
    )


# Pillow writes none of these.
for channels, colour_type in [(2, 4), (3, 2), (4, 6)]:
    part = samples[..., :channels]
    rows = [row.astype(">u2").tobytes() for row in part]
    add(f"deep{channels}.png", png(part.shape, 16, colour_type, rows), part / 257)
add("grey2.png", png((1, 4), 2, 0, [b"\x1b"]), np.array([[[0], [85], [170], [255]]]))
add("grey4.png", png((1, 2), 4, 0, [b"\x1f"]), np.array([[[17], [255]]]))
add("huge.png", png((30000, 30000), 8, 2, [b""]))

lines = (
    f"{json.dumps(name)}:{json.dumps(case, separators=(',', ':'))}" for name, case in cases.items()
)
Path(__file__).with_name("files.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")
