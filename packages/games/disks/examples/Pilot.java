// The nearest goal pulls the ship, and hazards that are close push it away.
// Ideas: it gets stuck behind the walls in stage.walls, so fly round them.
// Use vx and vy to see where a hazard will be. Five quick goals let you smash them.
import java.util.*;

public class Pilot {
    static final double SPEED = 260; // pixels a second
    static final double SHY = 100; // a hazard nearer than this many pixels pushes the ship away

    static double distance(Json a, Json b) {
        double dx = b.num("x") - a.num("x"), dy = b.num("y") - a.num("y");
        return Math.max(1, Math.sqrt(dx * dx + dy * dy));
    }

    static List<String> steer(Json ship, List<Json> things) {
        Json nearest = null;
        for (Json thing : things) {
            if (!thing.text("kind").equals("goal")) continue;
            if (nearest == null || distance(ship, thing) < distance(ship, nearest)) nearest = thing;
        }

        // Add up the pulls and pushes, to get the velocity that we want.
        double wantX = 0, wantY = 0;
        for (Json thing : things) {
            double gap = distance(ship, thing);
            double pull = thing == nearest ? SPEED : 0;
            if (thing.text("kind").equals("hazard") && gap < SHY) {
                pull = SPEED * (gap - SHY) / 30; // negative, so it pushes
            }
            wantX += pull * (thing.num("x") - ship.num("x")) / gap;
            wantY += pull * (thing.num("y") - ship.num("y")) / gap;
        }

        List<String> keys = new ArrayList<>();
        double vx = ship.num("vx"), vy = ship.num("vy");
        if (Math.abs(wantX - vx) > SPEED / 8) keys.add(wantX < vx ? "left" : "right");
        if (Math.abs(wantY - vy) > SPEED / 8) keys.add(wantY < vy ? "up" : "down");
        return keys;
    }

    public static void main(String[] args) {
        Scanner input = new Scanner(System.in);
        while (input.hasNextLine()) {
            Json snapshot = Json.parse(input.nextLine());
            List<Json> things = snapshot.get("view").list("entities");
            List<String> keys = List.of();
            for (Json thing : things) {
                if (thing.has("seat") && thing.num("seat") == snapshot.num("seat")) keys = steer(thing, things);
            }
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
