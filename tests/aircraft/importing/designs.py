"""Small designs, written as XFLR5, flow5 and OpenVSP write theirs."""


def tags(**values):
    def text(value):
        return ", ".join(map(str, value)) if isinstance(value, tuple) else value

    return "".join(f"<{tag}>{text(value)}</{tag}>\n" for tag, value in values.items())


def section(y, chord, offset=0, dihedral=0, twist=0, foil="NACA 0009"):
    sizes = tags(y_position=y, Chord=chord, xOffset=offset, Dihedral=dihedral, Twist=twist)
    return tags(Section=sizes + tags(Left_Side_FoilName=foil, Right_Side_FoilName=foil))


def wing(name, *sections, **more):
    return tags(wing=tags(Name=name, **more, Sections="".join(sections)))


def point_mass(name, mass, at):
    return tags(Point_Mass=tags(Tag=name, Mass=mass, coordinates=at))


def plane(*parts, root="explane", **units):
    units = units or {"length_unit_to_meter": 1, "mass_unit_to_kg": 1}
    inside = tags(Units=tags(**units), Plane=tags(Name="Sketch") + "".join(parts))
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE {root}>\n'
    return f'{head}<{root} version="1.0">\n{inside}</{root}>\n'


def frames(*rings):
    """Each is its x and its radius, and is square."""
    corners = ((0, 1), (1, 1), (1, 0), (1, -1), (0, -1))
    return "".join(
        tags(
            frame=tags(Position=(x, 0, 0))
            + "".join(tags(point=(x, y * r, z * r)) for y, z in corners)
        )
        for x, r in rings
    )


WING = wing("Wing", section(0, 0.2, dihedral=3), section(0.7, 0.2), Type="MAINWING")
TAIL = wing("Tail", section(0, 0.12), section(0.22, 0.1), Type="ELEVATOR", Position=(0.7, 0, 0))
FIN_SECTIONS = (section(0, 0.14), section(0.18, 0.1, 0.04))
FIN = wing("Fin", *FIN_SECTIONS, Type="FIN", isFin="true", Position=(0.7, 0, 0))
RINGS = frames((-0.25, 0), (-0.15, 0.04), (0.1, 0.04), (0.3, 0.03), (0.8, 0.01))
BODY = tags(body=tags(Name="Pod", Type="NURBS", Inertia=tags(Volume_Mass=0.3)) + RINGS)
XFLR5 = plane(tags(Inertia=point_mass("Pack", 0.5, (-0.1, 0, 0))), BODY, WING, TAIL, FIN)


def container(name="Default", **parms):
    values = "".join(f'<{key} Value="{value}"/>\n' for key, value in parms.items())
    return tags(ParmContainer=tags(ID=name.upper(), Name=name, Group=values))


def geom(kind, name, inside="", subsurfaces="", parent="NONE", is_shown=True, **parms):
    base = tags(TypeName=kind, ParentID=parent.upper())
    sets = tags(Set_List=f"1, {is_shown:d}, {not is_shown:d}, ", SubSurfaces=subsurfaces)
    parms = {"Abs_Or_Relitive_flag": 1} | parms
    return tags(Geom=container(name, **parms) + tags(GeomBase=base, Geom=sets) + inside)


def xsec(curve_type=7, curve=None, inside="", **parms):
    shape = container(**curve or {"ThickChord": 0.12}) + tags(XSecCurve=tags(Type=curve_type))
    return tags(XSec=container(**parms) + tags(XSec=tags(XSecCurve=shape + inside)))


def vsp_wing(name, *panels, airfoil=(), **more):
    """Each panel is its span, its two chords, and any other values."""
    sections = [xsec(*airfoil)] + [
        xsec(*airfoil, Span=span, Root_Chord=root, Tip_Chord=tip, **dict(*rest))
        for span, root, tip, *rest in panels
    ]
    inside = tags(WingGeom=tags(XSecSurf="".join(sections)))
    return geom("Wing", name, inside, **{"Sym_Planar_Flag": 2} | more)


def control(name, start, stop, kind=3, **parms):
    info = tags(SubSurfaceInfo=tags(Type=kind))
    return tags(SubSurface=container(name, UStart=start, UEnd=stop, **parms) + info)


def model(*geoms, settings=""):
    return '<?xml version="1.0"?>\n' + tags(
        Vsp_Geometry=tags(Version=5, Vehicle=container("Vehicle") + "".join(geoms)) + settings
    )


def _oval(at, size):
    return xsec(2, {"Ellipse_Width": size, "Ellipse_Height": 1.5 * size}, XLocPercent=at)


OVALS = _oval(0, 0) + _oval(0.2, 0.08) + _oval(0.5, 0.08) + _oval(1, 0.02)
FUSELAGE = geom("Fuselage", "Body", tags(FuselageGeom=tags(XSecSurf=OVALS)), Length=1.1)
VSP_WING = vsp_wing("Wing", (0.7, 0.2, 0.2), X_Rel_Location=0.3)
VSP_TAIL = vsp_wing("Tail", (0.22, 0.12, 0.1), X_Rel_Location=1) + vsp_wing(
    "Fin", (0.2, 0.15, 0.1), X_Rel_Location=0.95, X_Rel_Rotation=90
)
AILERONS = control("Aileron", 0.5, 0.65, Length_C_Start=0.2, Length_C_End=0.3)
OPENVSP = model(
    FUSELAGE,
    vsp_wing("Wing", (0.7, 0.2, 0.2), X_Rel_Location=0.3, subsurfaces=AILERONS),
    VSP_TAIL,
    geom("Propeller", "Prop", Diameter=0.254, Beta34=15, NumBlade=2),
    geom("Pod", "Tank", Length=0.3, FineRatio=10, Y_Rel_Location=0.3, Sym_Planar_Flag=2),
    geom("Blank", "Pack", X_Rel_Location=0.36, Point_Mass_Flag=1, Point_Mass=1.1),
)
