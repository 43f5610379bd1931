// Stays still, turns to the nearest rock or saucer, and fires a little ahead of it.
// Ideas: shoot first at what is coming towards you. Look across the edges too.
// Dodge with "up", or jump with "special" when a hit is certain.
import java.util.*;

public class Gunner {
    static final double SHOT_SPEED = 490; // pixels a second
    static final double AIMED = 0.12; // radians: about half of what the ship turns between two snapshots

    static double distance(Json a, Json b) {
        double dx = b.num("x") - a.num("x"), dy = b.num("y") - a.num("y");
        return Math.sqrt(dx * dx + dy * dy);
    }

    static List<String> steer(Json ship, List<Json> things, boolean justFired) {
        Json target = null;
        for (Json thing : things) {
            if (!List.of("rock", "saucer").contains(thing.text("kind"))) continue;
            if (target == null || distance(ship, thing) < distance(ship, target)) target = thing;
        }
        if (target == null) return List.of();

        // Aim at where it will be when the shot arrives.
        double seconds = distance(ship, target) / SHOT_SPEED;
        double dx = target.num("x") + target.num("vx") * seconds - ship.num("x");
        double dy = target.num("y") + target.num("vy") * seconds - ship.num("y");
        double turn = Math.atan2(dy, dx) - ship.num("angle");
        if (turn < -Math.PI) turn += 2 * Math.PI; // the other way round is shorter

        List<String> keys = new ArrayList<>();
        if (Math.abs(turn) > AIMED) keys.add(turn < 0 ? "left" : "right");
        // One shot a press, so let go in between.
        if (Math.abs(turn) < 2 * AIMED && !justFired) keys.add("fire");
        return keys;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        List<String> keys = List.of();
        while (input.hasNextLine()) {
            Json snapshot = Json.parse(input.nextLine());
            List<Json> things = snapshot.get("view").list("entities");
            Json ship = null;
            for (Json thing : things) {
                if (thing.text("kind").equals("ship") && thing.num("seat") == snapshot.num("seat")) ship = thing;
            }
            keys = ship == null ? List.of() : steer(ship, things, keys.contains("fire"));
            System.out.println(keys.isEmpty() ? "[]" : "[\"" + String.join("\", \"", keys) + "\"]");
        }
    }

    // ---------- A JSON reader, since Java has none. You need not read or change it. ----------
    // json.get("view") is an object in an object, and num, text, is and list read the other kinds of field.
    static class Json {
        private final Map<String, Json> fields = new HashMap<>();
        private final List<Json> items = new ArrayList<>();
        private String word = "";

        boolean has(String name) { return fields.containsKey(name); }
        Json get(String name) { return Objects.requireNonNull(fields.get(name), "No field " + name); }
        List<Json> list(String name) { return get(name).items; }
        String text(String name) { return get(name).word; }
        boolean is(String name) { return text(name).equals("true"); }
        double num(String name) { return get(name).num(); }
        double num() { return Double.parseDouble(word); }

        // The runner sends no spaces between values. Escapes in a text are left as they are.
        static Json parse(String line) { return new Json(line, new int[] {0}); }

        private Json(String line, int[] at) {
            int start = at[0]++;
            char first = line.charAt(start);
            if (first == '{' || first == '[') {
                while ("}]".indexOf(line.charAt(at[0])) < 0) {
                    if (line.charAt(at[0]) == ',') at[0]++;
                    Json item = new Json(line, at);
                    if (first == '[') items.add(item);
                    else { at[0]++; fields.put(item.word, new Json(line, at)); }
                }
                at[0]++;
            } else if (first == '"') {
                while (line.charAt(at[0]) != '"') at[0] += line.charAt(at[0]) == '\\' ? 2 : 1;
                word = line.substring(start + 1, at[0]++);
            } else {
                while (",}]".indexOf(line.charAt(at[0])) < 0) at[0]++;
                word = line.substring(start, at[0]);
            }
        }
    }
}
